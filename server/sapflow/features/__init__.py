"""What users ask for, as plain functions on byte offsets."""
