#ifndef SKETCH_SERVER_H
#define SKETCH_SERVER_H

#include <Arduino.h>

class Server : public Print {
  public:
    virtual void begin() = 0;
};

#endif
