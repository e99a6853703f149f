"""The play screen: the board, with bars and rails of buttons around it."""
