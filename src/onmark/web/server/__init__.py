"""Starting the web table: its port, its address on the network and its routes."""
