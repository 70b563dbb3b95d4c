"""Playing a fight with people: the referee, the record and the GM's corrections."""
