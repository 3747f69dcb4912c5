"""What outlives a visit: the store of shared tables, their phones and big screen, and the workers that sample."""
