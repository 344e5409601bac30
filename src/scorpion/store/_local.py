"""The settings of the stores that our own page and terminal use."""

# Each of those stores has one player, so a long search holds up nobody else.
LOCAL_PLAYER = "me"
LOCAL_TIMEOUT = 60
