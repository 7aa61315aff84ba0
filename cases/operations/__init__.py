"""What the operator watches: health, the queue and the workers."""
