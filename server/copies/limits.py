"""The limits on copies of My battles. docs/host/hosting.md states each."""

MOST_COPIES = 5000  # in one database, counting those that have been erased
MOST_MEGABYTES_IN_ALL = 200  # of all the copies in one database
MOST_MEGABYTES = 5  # of one copy, which is about what a browser will store
MOST_ENTRIES = 2000  # in one copy
MOST_KILOBYTES = 400  # of one entry, and of the changes in one exchange
MOST_CHANGES = 100  # in one exchange
DAYS_KEPT = 400  # after a copy was last used, which is as long as a cookie can last
EXCHANGES_A_MINUTE = 240  # from one sender
NEW_COPIES_AN_HOUR = 20  # from one sender
