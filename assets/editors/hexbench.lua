---@meta
-- What a scenario can use, for editors that run the Lua language server. In a .luarc.json:
--   { "runtime.version": "Lua 5.4", "workspace.library": ["PREFIX/share/hexbench/assets/editors"] }

---@alias Time string as "250us", "100ms", "1.5s", "2min 30s"
---@alias Span Time|Time[] one time, or the least and the most
---@alias Paths string|string[]
---@alias Board "esp32"|"esp8266"|"uno"|"blink"|"microbit"|"pc"
---@alias LinkName "radio"|"faces"|"infrared"|"tcp"|"uart"
---@alias FaultName "drop"|"delay"|"duplicate"|"reorder"|"corrupt"|"partition"|"heal"|"reboot"|"stall"|"outage"
---@alias Who Device|string

-- Devices

---@class Build
---@field firmware? Paths
---@field include? Paths
---@field defines? table<string, string|number|boolean>
---@field board? Board
---@field parts? table<string, PartSpec>
---@field loop_time? Time
---@field boot_time? Time
---@field drift? integer parts per million
---@field blinklib? "official"|"fork"
---@field files? Paths
---@field libraries? Paths
---@field name? string

---@class DeviceOptions: Build
---@field kind? string|Kind
---@field like? Who
---@field at? number[] metres
---@field heading? number degrees
---@field id? integer
---@field wraps_in? Time
---@field powered? boolean
---@field address? string
---@field [string] any its kind's own options
---@field pins? table<string, integer>

---@class TileOptions: DeviceOptions
---@field count? integer
---@field layout? "cluster"|"line"|"ring"|"blob"
---@field cells? integer[][]
---@field cell? integer[]
---@field shuffled? boolean

---@class Control
---@field key string
---@field label string
---@field run fun(device: Device)
---@field release? fun(device: Device)

---@class Kind: Build
---@field verbs? table<string, function>
---@field decode? fun(bytes: string, sender: Device): table?
---@field controls? Control[]
---@field options? string[]
---@field vary? fun(options: table, is_sketch: boolean): Kind?
---@field hint? string
---@field size? number[]
---@field drawing? Shape[]
---@field icon? Shape[]

---@class Device
---@field name string
---@field id integer
---@field at number[]
---@field heading number
---@field power "on"|"off"|"booting"|"crashed"
---@field passes integer
---@field probe table<string, integer>
---@field var table<string, any>
---@field data table
---@field power_off fun(self: Device)
---@field power_on fun(self: Device)
---@field reboot fun(self: Device)
---@field move fun(self: Device, place: { at?: number[], heading?: number })
---@field wait_log fun(self: Device, text: string, limit: Time): string
---@field logged fun(self: Device, text: string): boolean
---@field logs fun(self: Device, text?: string): string[]
---@field read_storage fun(self: Device, offset: integer, size: integer): string
---@field write_storage fun(self: Device, offset: integer, bytes: string)
---@field mark fun(self: Device, name: string, value: integer|boolean)
---@field [string] any its parts, and its kind's verbs

---@param options DeviceOptions
---@return Device
function device(options) end

---@param options TileOptions
---@return Device[]
function tiles(options) end

-- Parts

---@class PartSpec

---@param options { pin: integer, active?: "low"|"high" }
---@return PartSpec
function button(options) end

---@param options { pin: integer }
---@return PartSpec
function led(options) end

---@param options { pin: integer, value?: integer, noise?: integer }
---@return PartSpec
function analog(options) end

---@param options { pin: integer, count: integer }
---@return PartSpec
function pixels(options) end

---@param options { pin: integer }
---@return PartSpec
function speaker(options) end

---@param options { pin: integer }
---@return PartSpec
function servo(options) end

---@param options { noise?: integer }
---@return PartSpec
function imu(options) end

---@param options { pin: integer, hz?: integer, decay?: Time, hold?: Time, noise?: integer }
---@return PartSpec
function piezo(options) end

---@param options { trigger: integer, echo: integer, distance?: integer, noise?: integer, misses?: number, crosstalk?: boolean, latches?: boolean }
---@return PartSpec
function sonar(options) end

---@param options { width?: integer, height?: integer, khz?: integer }
---@return PartSpec
function oled(options) end

---@param options { columns?: integer, rows?: integer }
---@return PartSpec
function lcd(options) end

---@param options { columns?: integer, rows?: integer }
---@return PartSpec
function terminal(options) end

---@param options { width?: integer, height?: integer }
---@return PartSpec
function screen(options) end

---@param options { pin: integer, direction?: number, cone?: number, range?: number }
---@return PartSpec
function ir_emitter(options) end

---@param options { pin: integer, direction?: number, view?: number }
---@return PartSpec
function ir_receiver(options) end

---@param options {}
---@return PartSpec
function speech(options) end

---@param options {}
---@return PartSpec
function uart(options) end

---@param options {}
---@return PartSpec
function faces(options) end

-- Time and checks

---Each runs in a fresh world.
---@overload fun(name: string, options: { timeout?: Time, hunt?: boolean }, body: fun())
---@param name string
---@param body fun()
function test(name, body) end

---@param time Time
function wait(time) end

---@return number seconds
function now() end

---Waits until the condition holds, and fails after the time.
---@generic T
---@param time Time
---@param condition fun(): T
---@return T
function within(time, condition) end

---Waits for the time, and fails as soon as the condition is false.
---@param time Time
---@param condition fun(): any
function during(time, condition) end

---As `within`, but returns nil instead of failing.
---@generic T
---@param condition fun(): T
---@param time? Time
---@return T?
function wait_until(condition, time) end

---Fails unless they are equal; with one value, unless that is true.
---@param actual any
---@param expected? any
---@param note? string
function expect(actual, expected, note) end

---@param actual number
---@param expected number
---@param tolerance number
---@param note? string
function expect_near(actual, expected, tolerance, note) end

---A rule that must hold throughout.
---@param name string
---@param rule fun(): any
function always(name, rule) end

---@param player function
---@param ... any
---@return { join: fun(self: table) }
function spawn(player, ...) end

---Starts all, and waits for all.
---@param ... fun()
function together(...) end

---A player for `hexbench run` alone.
---@param player fun()
function play(player) end

---The player of `hexbench run --demo`.
---@param player fun()
function demo(player) end

---@param device Who
---@param key string
function press_key(device, key) end

---@param device Who
---@param key string
function release_key(device, key) end

---Checks a verb's argument.
---@param value any
---@param names string[]
---@param what string
---@return integer place
function one_of(value, names, what) end

---Stops at the line that has called the verb.
---@param text string
function mistake(text) end

---@param options { faults?: FaultName[], vary?: ("boot"|"drift"|"wrap"|"timing"|"version")[] }
function hunt(options) end

---Ends a hunt's faults.
function calm() end

---@class BaseOptions
---@field scenario? string
---@field firmware? string
---@field count? integer
---@field board? Board
---@field blinklib? string
---@field relay? boolean
---@field seed? integer
---@field with_faults? string
---@field faults? table[]
---@field varied? table[]

---Runs another scenario, and hands over its tests.
---@param options BaseOptions
---@return { devices: table<string, Device>, tests: table<string, fun()>, play: fun(), demo: fun() }
function based_on(options) end

-- Links and faults

---@class Link
---@field sent integer
---@field received integer
---@field lost integer
---@field set fun(self: Link, settings: { loss?: number })

---@class Radio: Link
---@field set fun(self: Radio, settings: { profile?: "plain"|"espnow"|"mesh", range?: number, loss?: number, latency?: Span, queue?: integer, join?: Span, timeout?: Time })
---@field connects fun(self: Radio, from: Who, to: Who): boolean

---@class Infrared: Link
---@field reaches fun(self: Infrared, from: Who, to: Who): boolean
---@field blocked fun(self: Infrared, from: number[], to: number[]): boolean

---@class Client
---@field unread integer
---@field closed boolean
---@field write fun(self: Client, bytes: string): integer
---@field read fun(self: Client): string
---@field close fun(self: Client)

---@class Tcp: Link
---@field set fun(self: Tcp, settings: { loss?: number, latency?: Span, segment?: integer, ack_delay?: Time })
---@field connect fun(self: Tcp, server: Who, port: integer): Client

---@class Uarts: Link
---@field connect fun(self: Uarts, one: Who, other: Who)
---@field disconnect fun(self: Uarts, device: Who)

---@type { radio: Radio, faces: Link, infrared: Infrared, tcp: Tcp, uart: Uarts }
link = nil

---@param options { from: number[], to: number[], reflects?: number }
---@return { remove: fun(self: table) }
function wall(options) end

---@class Packet
---@field link LinkName
---@field from Device
---@field to Device
---@field number integer
---@field bytes string
---@field fields table<string, any> as its sender's kind decodes it

---@class Rule
---@field from? Who
---@field to? Who
---@field packet? integer
---@field attempt? integer
---@field ack? boolean
---@field link? LinkName
---@field share? number
---@field count? integer
---@field when? fun(packet: Packet): any
---@field at? Time
---@field lasting? Time
---@field by? Span
---@field bit? integer
---@field every? Time

---@alias Cut { from?: Who|Who[], to?: Who|Who[], one_way?: boolean, at?: Time, lasting?: Time }
---@alias Mishap { device: Who, at?: Time, lasting?: Time }
---@alias Running { stop: fun(self: table) }

---@class Faults
---@field drop fun(rule?: Rule): Running
---@field delay fun(rule?: Rule): Running
---@field duplicate fun(rule?: Rule): Running
---@field reorder fun(rule?: Rule): Running
---@field corrupt fun(rule?: Rule): Running
---@field burst fun(rule?: Rule): Running
---@field partition fun(cut: Cut): Running
---@field heal fun(cut?: Cut)
---@field reboot fun(mishap: Mishap)
---@field stall fun(mishap: Mishap)
---@field outage fun(mishap: Mishap)
---@field spare fun(passage: { from: Who, to: Who, packet: integer })
---@field list fun(faults: table[])
fault = nil

-- Windows

---@class Shape

---@class Drawing
---@field rect fun(options: table): Shape
---@field circle fun(options: table): Shape
---@field polygon fun(options: table): Shape
---@field line fun(options: table): Shape
---@field glow fun(options: table): Shape
---@field text fun(options: table): Shape
---@field pixel fun(options: table): Shape
---@field bar fun(options: table): Shape
---@field display fun(options: table): Shape
---@field confetti fun(options: table): Shape
---@field group fun(options: table): Shape
draw = nil

---The devices whose windows open first.
---@param devices { arena?: boolean, [integer]: Who }
function windows(devices) end

---The first row is the heading.
---@param rows { title?: string, [integer]: (string|number)[] }
function scoreboard(rows) end
