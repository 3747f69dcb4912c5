"""A battle at the table in words, for the GM's page, the phones and the big screen."""
