"""Line of Four and Line of Six in Discord."""
