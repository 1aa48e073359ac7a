"""Each transactor against a bus model or an IP of others, under cocotb and Icarus Verilog.

Usage: bus_models.py PIN_SERVER, in an empty folder.
"""

import itertools
import os
import random
import subprocess
import sys
from pathlib import Path

import cocotb
import pythondata_cpu_picorv32
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, Event, RisingEdge
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner
from cocotbext import ahb, axi, obi
from cocotbext.wishbone.driver import WBOp, WishboneMaster
from cocotbext.wishbone.monitor import WishboneSlave

SIZE = 1024  # Of each memory. Accesses beyond it fail.
ROUNDS = 100

# The manager's signals, and after the bar the subordinate's. D is the data's width, S its bytes.
LITE = (
    "awvalid awaddr:32 awprot:3 wvalid wdata:D wstrb:S bready arvalid araddr:32 arprot:3 rready {}|"
    "awready wready bvalid bresp:2 arready rvalid rdata:D rresp:2 {}"
)
WISHBONE = "cyc stb we adr:32 datwr:D sel:S | ack err rty datrd:D"
SIGNALS = {
    "axi4-lite": LITE.format("", ""),
    "axi4": LITE.format(
        "awid:4 awlen:8 awsize:3 awburst:2 wlast arid:4 arlen:8 arsize:3 arburst:2",
        "bid:4 rid:4 rlast",
    ),
    "apb": "psel penable pwrite paddr:32 pwdata:D pstrb:S pprot:3 | pready prdata:D pslverr",
    "ahb-lite": "htrans:2 hwrite haddr:32 hsize:3 hwdata:D | hready hresp hrdata:D",
    "wishbone": WISHBONE,
    "wishbone/pipelined": WISHBONE + " stall",
    "obi": "req addr:32 we be:S wdata:D aid:2 rready | gnt rvalid rdata:D err rid:2",
    "axi4-stream": "tvalid tdata:D tkeep:S tlast | tready",
    "sram": "cs addr:22 wdata:D wstrb:S | rdata:D",
    "sram/ready": "valid addr:32 wdata:D wstrb:S | ready rdata:D",
}
BUSES = [name for name in SIGNALS if "stream" not in name and "sram" not in name]
WIDTHS = [32, 64]
STREAM_WIDTHS = [8, 32, 64]

IPS = """
  picosoc_mem ram (.clk, .wen(sram32_wstrb), .addr(sram32_addr), .wdata(sram32_wdata),
                   .rdata(sram32_rdata));
  picorv32 core (.clk, .resetn, .trap, .mem_valid(sramready32_valid), .mem_addr(sramready32_addr),
                 .mem_wdata(sramready32_wdata), .mem_wstrb(sramready32_wstrb),
                 .mem_ready(sramready32_ready), .mem_rdata(sramready32_rdata));
"""


def prefix_of(bus, width):
    return "".join(filter(str.isalnum, bus)) + str(width)


def signals_of(bus, width):
    """Gives each signal's name, its width, and whether the manager drives it."""
    for from_manager, words in zip([True, False], SIGNALS[bus].split("|"), strict=True):
        for word in words.split():
            name, _, bits = word.partition(":")
            bits = {"D": width, "S": width // 8, "": 1}.get(bits) or int(bits)
            yield name, bits, from_manager


class Transactor:
    """Ours, in a process of its own. The model at the other end is in the place of a design."""

    def __init__(self, dut, bus, width, *, is_manager):
        self.clock = dut.clk
        self.prefix = prefix_of(bus, width)
        self.driven, self.sampled, pins = [], [], []
        for name, bits, from_manager in signals_of(bus, width):
            handle = getattr(dut, f"{self.prefix}_{name}")
            is_ours = from_manager == is_manager
            (self.driven if is_ours else self.sampled).append(handle)
            name = {"datwr": "dat_w", "datrd": "dat_r"}.get(name, name)
            pins.append(f"{'>' if is_ours else '<'}{name}:{bits}")
        for handle in self.driven:
            handle.value = 0
        self.server = subprocess.Popen(
            [os.environ["PIN_SERVER"], bus.partition("/")[0], " ".join(pins)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        cocotb.start_soon(self.until_the_test_ends())
        Clock(dut.clk, 2).start(start_high=False)

    async def until_the_test_ends(self):
        with self.server:
            await Event().wait()

    async def cycle(self, *command):
        await RisingEdge(self.clock)
        shown = [int(str(pin.value).replace("X", "0").replace("Z", "0"), 2) for pin in self.sampled]
        print(*shown, *command, file=self.server.stdin, flush=True)
        words = self.server.stdout.readline().split()
        assert words, "the transactor has reported a fault"
        for handle, word in zip(self.driven, words, strict=False):
            handle.value = int(word)
        return words[len(self.driven) :]

    async def call(self, *command):
        result = await self.cycle(*map(int, command))
        while not result:
            result = await self.cycle()
        return [int(word) for word in result]

    async def respond_during(self, work, content):
        """Gives what the memory holds in the end."""
        await self.cycle(content.hex())
        task = cocotb.start_soon(work)
        while not task.done():
            await self.cycle()
        task.result()
        return bytes.fromhex((await self.cycle("00"))[0])


def pauses():
    return (random.random() < 0.3 for _ in itertools.count())


def stall_at_random(model):
    if hasattr(model, "set_pause_generator"):
        return model.set_pause_generator(pauses())
    writes, reads = model.write_if, model.read_if
    for channel in writes.aw_channel, writes.w_channel, writes.b_channel:
        channel.set_pause_generator(pauses())
    for channel in reads.ar_channel, reads.r_channel:
        channel.set_pause_generator(pauses())
    return None


class ApbSubordinate(axi.ApbSlave):
    async def _read(self, address, length):  # Its base class calls this, and lacks it.
        return await self.target.read(address, length)


AXI_MODELS = {
    "axi4": (axi.AxiBus, axi.AxiMaster, axi.AxiSlave),
    "axi4-lite": (axi.AxiLiteBus, axi.AxiLiteMaster, axi.AxiLiteSlave),
    "apb": (axi.ApbBus, axi.ApbMaster, ApbSubordinate),
}


def wishbone_memory(dut, prefix, lanes):
    cells = bytearray(SIZE)

    def pin(name):
        return int(getattr(dut, f"{prefix}_{name}").value)

    def data():
        while True:
            yield int.from_bytes(cells[pin("adr") : pin("adr") + lanes], "little")

    def endings():
        ack, err, rty = 1, 2, 3
        while True:
            ending = rty if random.random() < 0.2 else ack if pin("adr") < SIZE else err
            for lane in range(lanes):
                if ending == ack and pin("we") and pin("sel") >> lane & 1:
                    cells[pin("adr") + lane] = pin("datwr") >> 8 * lane & 0xFF
            yield ending

    # With STALL high at the start of a request, this model would hang.
    waits = (random.randrange(3) for _ in itertools.count())
    WishboneSlave(dut, prefix, dut.clk, datgen=data(), ackgen=endings(), waitreplygen=waits)
    return lambda: cells


def subordinate_model(dut, bus, prefix, width):
    """Gives a function that tells what its memory holds."""
    if bus.startswith("wishbone"):
        return wishbone_memory(dut, prefix, width // 8)
    if bus == "ahb-lite":
        dut.resetn.value = 0
        pins, ready = ahb.AHBBus.from_prefix(dut, prefix), (not pause for pause in pauses())
        ram = ahb.AHBLiteSlaveRAM(
            pins, dut.clk, dut.resetn, ready, mem_size=SIZE, reset_act_low=False
        )
        return lambda: ram.memory.read(0, SIZE)
    region = axi.MemoryRegion(SIZE)
    if bus == "obi":
        pins = obi.ObiBus.from_prefix(dut, prefix)
        obi.ObiDevice(pins, dut.clk, region, max_outstanding=1).enable_backpressure()
    else:
        pins, _, model = AXI_MODELS[bus]
        stall_at_random(model(pins.from_prefix(dut, prefix), dut.clk, target=region))
    return lambda: region[:SIZE]


def random_address(size):
    """A few are beyond the memory, and the others close enough to meet."""
    return (SIZE if random.random() < 0.15 else 0) + random.randrange(0, 64, size)


async def check_accesses(ours, expected, *, fails_beyond=True):
    for _ in range(ROUNDS):
        word = random_address(4) if fails_beyond else random.randrange(0, 64, 4)
        is_write, data, strobe = random.random() < 0.5, random.randbytes(4), random.randrange(1, 16)
        lanes = [lane for lane in range(4) if strobe >> lane & 1]
        ok, value = await ours.call(
            is_write, word + lanes[0], int.from_bytes(data, "little"), strobe
        )
        assert ok == (word < SIZE)
        for lane in lanes if ok else []:
            if is_write:
                expected[word + lane] = data[lane]
            else:
                assert value >> 8 * lane & 0xFF == expected[word + lane]


@cocotb.test(timeout_time=100_000)
@cocotb.parametrize(bus=BUSES, width=WIDTHS)
async def driver(dut, bus, width):
    ours = Transactor(dut, bus, width, is_manager=True)
    await ours.cycle()
    content = subordinate_model(dut, bus, ours.prefix, width)
    await ClockCycles(dut.clk, 3)
    expected = bytearray(SIZE)
    await check_accesses(ours, expected)
    await ClockCycles(dut.clk, 2)
    assert bytes(content()) == expected


class Mirror:
    def __init__(self):
        self.cells = bytearray(random.randbytes(SIZE))

    def wrote(self, address, data, ok):
        assert ok == (address < SIZE)
        if ok:
            self.cells[address : address + len(data)] = data

    def read(self, address, data, ok):
        assert ok == (address < SIZE)
        assert not ok or data == self.cells[address : address + len(data)]


async def axi_traffic(dut, bus, prefix, lanes, mirror):
    pins, model, _ = AXI_MODELS[bus]
    manager = model(pins.from_prefix(dut, prefix), dut.clk)
    stall_at_random(manager)

    async def in_part(base):
        for _ in range(ROUNDS // 8):
            shape = {"size": random.randrange(lanes.bit_length())} if bus == "axi4" else {}
            address, data = base + random_address(1), random.randbytes(random.randint(1, 24))
            mirror.wrote(address, data, (await manager.write(address, data, **shape)).resp == 0)
            address = base + random_address(1)
            answer = await manager.read(address, len(data), **shape)
            mirror.read(address, answer.data, answer.resp == 0)

    for task in [cocotb.start_soon(in_part(base)) for base in (0, 128, 256)]:
        await task
    if bus == "axi4":
        wrapped = await manager.read(3 * lanes, 4 * lanes, burst=axi.AxiBurstType.WRAP)
        assert wrapped.data == mirror.cells[3 * lanes : 4 * lanes] + mirror.cells[: 3 * lanes]
        fixed = await manager.read(0, 3 * lanes, burst=axi.AxiBurstType.FIXED)
        assert fixed.data == 3 * mirror.cells[:lanes]


def random_transfers(lanes, *, may_fail=True):
    """Each is whether it writes, an address, and data of a power of two of bytes."""
    for _ in range(4):
        size = 1 << random.randrange(lanes.bit_length())
        address = random_address(size) % (2 * SIZE if may_fail else SIZE)
        yield random.random() < 0.5, address, random.randbytes(size)


def in_lanes(address, data, lanes):
    return int.from_bytes(data, "little") << 8 * (address % lanes)


def strobes(address, data, lanes):
    return (1 << len(data)) - 1 << address % lanes


def account(mirror, transfer, word, ok, lanes):
    is_write, address, data = transfer
    if is_write:
        mirror.wrote(address, data, ok)
    else:
        mirror.read(address, word.to_bytes(lanes, "little")[address % lanes :][: len(data)], ok)


async def ahb_traffic(dut, bus, prefix, lanes, mirror):
    manager = ahb.AHBLiteMaster(ahb.AHBBus.from_prefix(dut, prefix), dut.clk, dut.resetn)
    for number in range(ROUNDS // 4):
        pipelined = number % 2 == 0
        transfers = list(random_transfers(lanes, may_fail=not pipelined))
        answers = await manager.custom(
            [address for _, address, _ in transfers],
            [in_lanes(address, data, lanes) for _, address, data in transfers],
            [int(is_write) for is_write, _, _ in transfers],
            [len(data) for _, _, data in transfers],
            pip=pipelined,
        )
        for transfer, answer in zip(transfers, answers, strict=True):
            account(mirror, transfer, int(answer["data"], 16), answer["resp"] == 0, lanes)


async def wishbone_traffic(dut, bus, prefix, lanes, mirror):
    manager = WishboneMaster(dut, prefix, dut.clk, width=8 * lanes)
    for _ in range(ROUNDS // 4):
        transfers = list(random_transfers(lanes))
        answers = await manager.send_cycle(
            [
                WBOp(
                    address - address % lanes,
                    in_lanes(address, data, lanes) if is_write else None,
                    random.randrange(2),
                    strobes(address, data, lanes),
                )
                for is_write, address, data in transfers
            ]
        )
        for transfer, answer in zip(transfers, answers, strict=True):
            account(mirror, transfer, int(answer.datrd), answer.ack == 1, lanes)


async def obi_traffic(dut, bus, prefix, lanes, mirror):
    """The model itself compares what it reads, and whether a transfer fails."""
    manager = obi.ObiHost(obi.ObiBus.from_prefix(dut, prefix), dut.clk)
    manager.enable_backpressure()
    for _ in range(ROUNDS // 4):
        for is_write, address, data in random_transfers(lanes):
            word, fails = address - address % lanes, address >= SIZE
            if is_write:
                value = in_lanes(address, data, lanes).to_bytes(lanes, "little")
                manager.write_nowait(word, value, strobes(address, data, lanes), fails)
                mirror.wrote(address, data, not fails)
            else:
                manager.read_nowait(word, bytes(mirror.cells[word : word + lanes]), fails)
        mirror.read(0, await manager.read(0), True)


@cocotb.test(timeout_time=100_000)
@cocotb.parametrize(bus=BUSES, width=WIDTHS)
async def responder(dut, bus, width):
    traffic = {"ahb-lite": ahb_traffic, "obi": obi_traffic, "wishbone": wishbone_traffic}.get(
        bus.partition("/")[0], axi_traffic
    )
    ours, mirror = Transactor(dut, bus, width, is_manager=False), Mirror()
    for handle in ours.sampled:
        handle.value = 0
    work = traffic(dut, bus, ours.prefix, width // 8, mirror)
    assert await ours.respond_during(work, bytes(mirror.cells)) == mirror.cells


@cocotb.test(timeout_time=100_000)
@cocotb.parametrize(width=STREAM_WIDTHS)
async def stream_feeder(dut, width):
    ours = Transactor(dut, "axi4-stream", width, is_manager=True)
    sink = axi.AxiStreamSink(axi.AxiStreamBus.from_prefix(dut, ours.prefix), dut.clk)
    stall_at_random(sink)
    for size in range(1, 20):
        packet = random.randbytes(size)
        for start in range(0, size, 8):
            beat = packet[start : start + 8]
            await ours.call(int.from_bytes(beat, "little"), len(beat), start + 8 >= size)
        assert (await sink.recv()).tdata == packet


@cocotb.test(timeout_time=100_000)
@cocotb.parametrize(width=STREAM_WIDTHS)
async def stream_drainer(dut, width):
    ours = Transactor(dut, "axi4-stream", width, is_manager=False)
    source = axi.AxiStreamSource(axi.AxiStreamBus.from_prefix(dut, ours.prefix), dut.clk)
    stall_at_random(source)
    for size in range(1, 20):
        packet, keep = (
            random.randbytes(size),
            [int(not pause) for pause, _ in zip(pauses(), range(size - 1), strict=False)] + [1],
        )
        await source.send(axi.AxiStreamFrame(packet, keep))
        received, is_last = b"", False
        while not is_last:
            data, count, is_last = await ours.call()
            received += data.to_bytes(count, "little")
        assert received == bytes(itertools.compress(packet, keep))


@cocotb.test(timeout_time=100_000)
async def sram_driver_on_picosoc_memory(dut):
    ours = Transactor(dut, "sram", 32, is_manager=True)
    for word in range(0, 64, 4):
        await ours.call(True, word, 0, 0xF)
    expected = bytearray(64)
    await check_accesses(ours, expected, fails_beyond=False)
    assert int(dut.ram.mem[15].value) == int.from_bytes(expected[60:], "little")


@cocotb.test(timeout_time=100_000)
async def sram_responder_under_picorv32(dut):
    copy_bytes = [
        0x10000093,  # li   x1, 0x100
        0x12000113,  # li   x2, 0x120
        0x0000C183,  # lbu  x3, 0(x1)
        0x10308023,  # sb   x3, 0x100(x1)
        0x00108093,  # addi x1, x1, 1
        0xFE209AE3,  # bne  x1, x2, -12
        0x00100073,  # ebreak
    ]
    cells = bytearray(random.randbytes(SIZE))
    cells[:28] = b"".join(word.to_bytes(4, "little") for word in copy_bytes)

    async def run():
        await ClockCycles(dut.clk, 3)
        dut.resetn.value = 1
        await RisingEdge(dut.trap)

    dut.resetn.value = 0
    content = await Transactor(dut, "sram/ready", 32, is_manager=False).respond_during(run(), cells)
    cells[0x200:0x220] = cells[0x100:0x120]
    assert content == cells


def main():
    ports = [
        f"inout wire [{bits - 1}:0] {prefix_of(bus, width)}_{name}"
        for bus in SIGNALS
        for width in (STREAM_WIDTHS if "stream" in bus else WIDTHS)
        for name, bits, _ in signals_of(bus, width)
    ]
    top = Path("top.sv")
    top.write_text(f"module top(input clk, resetn, output trap, {', '.join(ports)});{IPS}endmodule")
    picorv32 = Path(pythondata_cpu_picorv32.data_location)
    runner = get_runner("icarus")
    runner.build(
        sources=[picorv32 / "picosoc/picosoc.v", picorv32 / "picorv32.v", top], hdl_toplevel="top"
    )
    results = runner.test(
        Path(__file__).stem,
        "top",
        seed=1,
        extra_env={
            "PIN_SERVER": sys.argv[1],
            "PYTHONDONTWRITEBYTECODE": "1",
            "COCOTB_LOG_LEVEL": "ERROR",
            "SYSTEMC_DISABLE_COPYRIGHT_MESSAGE": "1",
        },
    )
    count, failed = get_results(results)
    print(f"{count - failed} of {count} passed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
