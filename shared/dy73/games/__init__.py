"""The rules of every game. Nothing here touches a socket, a clock, a file or a screen."""
