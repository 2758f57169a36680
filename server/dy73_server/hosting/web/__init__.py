"""The browser door, which lets friends play from a phone with nothing installed.

The server imports only `door` and `link`. The rest runs in a child process, and only that loads
aiohttp. It serves the files in `page/`, and runs a client for each guest.

`connections` accepts a request, `guards` checks where it is from, and `routes` answers it.
`guests` decides who may enter. Each `guest` has a `guest_process`, and an `outbox` for their page.
"""
