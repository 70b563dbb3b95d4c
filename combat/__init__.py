"""The rules of each system, the fights played with them, and the site around both."""
