"""The syntax of the servers' settings, databases and scripts. What they mean is `server`'s business."""
