"""Which picture goes with which part of the story, and the emblem of each place."""

from collections.abc import Callable

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.screens.voyage import far_places, home, near_places
from dy73_client.ui.screens.voyage.scenery import pixel_art

Picture = Callable[[Canvas, float], None]  # on a stage, and by how much has been told

PLACE_PICTURES: tuple[Picture, ...] = (
    far_places.borrowed_moon,
    far_places.last_postbox,
    far_places.gorgonzola_drift,
    far_places.roundabout,
    far_places.dent,
    far_places.halfway_house,
    near_places.scrapyard,
    near_places.quiet,
    near_places.great_flutter,
    near_places.wrong_nebula,
    near_places.thirteen_suns,
    near_places.front_door,
)
ENDING_PICTURES: tuple[Picture, ...] = (home.kitchen, home.cup, home.home)

EMBLEM_SIZE = 7, 6  # in pixels
EMBLEMS = tuple(
    pixel_art(picture)
    for picture in (
        "..mmm.. .mmmsm. msmmmmm mmmmmms .mmsms. ..sss..",
        "..rrr.. .rrrrR. .rkkkR. .rrrrR. .rrprR. .ddddd.",
        "....pp. .pppppp yyycyyo ycyyyyo yyyycyo ooooooo",
        "..fff.b .fffffy sffffos wfffoow .swsws. ..ooo..",
        ".wwwww. .wkwww. .wwwww. fwwwkwf offfffo RRRRRRR",
        "b..sss. ..s...s m.mmmm. mmwmmmm .mmmmmm .ssssss",
        "...ss.. PPPPP.. PkkkkPP PGkGkkP PkkkkkP PPPPPPP",
        "..ddd.. .d...d. d..y..d d.....d .d...d. ..ddd..",
        "..o.o.. PP.o.PP PpPoPpP PPPoPPP .PPoPP. .P...P.",
        "..uvv.. uvIiivu vIiwiIv uvIiIvu .uvvvu. ...uu..",
        "yy...b. yy..... ...vv.f ..viiv. b.viiv. ...vv..",
        "..III.. .IIIII. IIIIIII .ccccc. .cycyc. .cccyc.",
    )
)
