"""What a grown-up does to whole records. Each act is judged and made under one lock."""
