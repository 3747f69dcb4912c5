"""The line above every page: the navigation and Share."""
