"""13 Up and its bigger boards, 21 Up and 35 Up."""
