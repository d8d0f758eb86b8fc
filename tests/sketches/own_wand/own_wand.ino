/* Lights its strip when it is pointed down and then up, and darkens it at its button. */
const uint8_t STRIP = 2, BUTTON = 0, PIXELS = 30;

uint8_t colors[3 * PIXELS];
bool wasDown;

void light(uint8_t level) {
    memset(colors, level, sizeof colors);
    hal_pixels_show(STRIP, colors, PIXELS);
}

void setup() {
    pinMode(BUTTON, INPUT_PULLUP);
    hal_expect_part(HAL_PART_IMU, 0, 0, 0);
}

void loop() {
    hal_imu_t sample;
    hal_imu_read(&sample);
    if (wasDown && sample.accel_mg[0] > 900) {
        light(200);
        wasDown = false;
    }
    wasDown |= sample.accel_mg[0] < -900;
    if (digitalRead(BUTTON) == LOW) {
        light(0);
    }
    delay(20);
}
