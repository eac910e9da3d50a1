"""What covers all that a visitor has, in every domain and their home: one private link, one export, one delete."""
