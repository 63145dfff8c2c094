"""Line mode, for screen readers and pipes. It holds no rule of its own."""
