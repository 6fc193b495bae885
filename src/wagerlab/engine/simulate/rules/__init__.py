"""The rule kernel: one compiled interpreter that plays any system file from a small program in arrays."""
