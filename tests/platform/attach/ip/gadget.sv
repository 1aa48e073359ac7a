// A block for tests, with the registers that probe.c knows. It has an APB subordinate port, an OBI
// manager port, and a pair of 16-bit streams that add Offset to each halfword.
module gadget #(
    parameter logic [15:0] Offset = 0
) (
    input  logic        PCLK,
    input  logic        PRESETn,
    input  logic        PSEL,
    input  logic        PENABLE,
    input  logic        PWRITE,
    input  logic [11:2] PADDR,
    input  logic [31:0] PWDATA,
    output logic [31:0] PRDATA,
    output logic        PREADY,
    output logic        PSLVERR,

    output logic        mem_req_o,
    input  logic        mem_gnt_i,
    output logic [31:0] mem_addr_o,
    output logic        mem_we_o,
    output logic [31:0] mem_wdata_o,
    input  logic        mem_rvalid_i,
    input  logic [31:0] mem_rdata_i,

    input  logic        in_tvalid,
    output logic        in_tready,
    input  logic [15:0] in_tdata,
    output logic        out_tvalid,
    input  logic        out_tready,
    output logic [15:0] out_tdata,

    input  logic [79:0] straps,
    output logic        irq_o,
    output logic        quiet_n,
    output logic        busy_o
);
  typedef enum logic [9:0] {
    Raise,
    Lower,
    Annotate,
    Stall,
    Address,
    Store,
    Fail,
    FailLater,
    Hang,
    Level,
    Loaded,
    Edges
  } register_e;

  logic [31:0] raise_in_q, store_in_q, waited_q, loaded_q, edges_q;
  logic writes;

  assign writes = PSEL && PENABLE && PWRITE;
  assign PREADY = !(PADDR == Hang || (PADDR == Stall && waited_q != PWDATA));
  assign PSLVERR = PADDR > Edges;
  assign PRDATA = PADDR == Level ? straps[79:48] ^ 32'(^straps[47:0]) : PADDR == Loaded ? loaded_q : edges_q;
  assign quiet_n = !irq_o;
  assign busy_o = raise_in_q != 0 || store_in_q != 0 || mem_req_o;

  assign in_tready = !out_tvalid || out_tready;
  assign mem_wdata_o = 1;

  always_ff @(posedge PCLK or negedge PRESETn) begin
    if (!PRESETn) begin
      {raise_in_q, store_in_q, waited_q, loaded_q, edges_q} <= '0;
      {irq_o, mem_req_o, mem_we_o, mem_addr_o, out_tvalid, out_tdata} <= '0;
    end else begin
      edges_q  <= edges_q + 1;
      waited_q <= writes && !PREADY ? waited_q + 1 : 0;
      if (raise_in_q != 0) raise_in_q <= raise_in_q - 1;
      if (raise_in_q == 1) irq_o <= 1'b1;
      if (store_in_q != 0) store_in_q <= store_in_q - 1;
      if (mem_gnt_i) mem_req_o <= 1'b0;
      if (store_in_q == 1) {mem_req_o, mem_we_o} <= 2'b11;
      if (mem_rvalid_i && !mem_we_o) loaded_q <= mem_rdata_i;
      if (in_tready) {out_tvalid, out_tdata} <= {in_tvalid, in_tdata + Offset};
      if (writes) begin
        case (PADDR)
          Raise: raise_in_q <= PWDATA;
          Lower: irq_o <= 1'b0;
          Address: mem_addr_o <= PWDATA;
          Store: store_in_q <= PWDATA;
          Annotate: {mem_req_o, mem_we_o, mem_addr_o} <= {2'b10, PWDATA};
          Fail: $error("told to fail");
          default: ;
        endcase
      end
    end
  end
endmodule
