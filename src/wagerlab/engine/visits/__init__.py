"""The total of many independent sessions, from the distribution of one."""
