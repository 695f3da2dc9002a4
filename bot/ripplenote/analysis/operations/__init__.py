"""What a change means for those who run the software: dependencies, schemas, owners."""
