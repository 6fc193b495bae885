"""The craps table as the rest of wagerlab sees it: a layout, a session and a kernel over `wagerlab.craps`."""
