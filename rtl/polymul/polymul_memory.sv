// The coefficients: block RAM with two read ports, each one step late, and one write port.
module polymul_memory
  import polymul_pkg::*;
#(
    parameter int unsigned Capacity = 8192,
    localparam int unsigned AddressBits = $clog2(Capacity),
    localparam int unsigned ColumnBits = $clog2(RowCoefficients),
    localparam int unsigned RowBits = AddressBits - ColumnBits
) (
    input logic               clk_i,
    input logic               step_i,
    input logic               wipe_i,
    input logic [RowBits-1:0] wipe_row_i,

    input  logic [1:0][AddressBits-1:0] read_address_i,
    output coefficient_t [1:0]          read_data_o,

    input logic                   write_i,
    input logic [AddressBits-1:0] write_address_i,
    input coefficient_t           write_data_i
);
  coefficient_t [RowCoefficients-1:0] rows[2**RowBits];

  logic [RowBits-1:0] write_row;
  assign write_row = wipe_i ? wipe_row_i : write_address_i[AddressBits-1:ColumnBits];

  always_ff @(posedge clk_i) begin
    if (wipe_i || (step_i && write_i)) begin
      for (int column = 0; column < RowCoefficients; column++) begin
        if (wipe_i || write_address_i[ColumnBits-1:0] == ColumnBits'(column)) begin
          rows[write_row][column] <= wipe_i ? '0 : write_data_i;
        end
      end
    end
  end

  for (genvar port = 0; port < 2; port++) begin : gen_port
    coefficient_t [RowCoefficients-1:0] row_q;
    logic [ColumnBits-1:0] column_q;

    always_ff @(posedge clk_i) begin
      if (wipe_i) begin
        row_q    <= '0;
        column_q <= '0;
      end else if (step_i) begin
        row_q    <= rows[read_address_i[port][AddressBits-1:ColumnBits]];
        column_q <= read_address_i[port][ColumnBits-1:0];
      end
    end

    assign read_data_o[port] = row_q[column_q];
  end
endmodule
