// What the size of a sketch is measured against.

void setup() {
}

void loop() {
}
