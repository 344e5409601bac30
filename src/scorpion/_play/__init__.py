"""The public classes for playing: positions, views, games, events, card ids and the picker."""
