// The registers of a 16550, in front of a line that carries whole bytes and never stalls.
// The divisor and the frame format are kept, and have no effect.
module uart (
    output logic       tx_valid_o,
    output logic [7:0] tx_data_o,

    input  logic       rx_valid_i,
    input  logic [7:0] rx_data_i,
    output logic       rx_ready_o,
    output logic       rx_watched_o,  // While it is low, the other inputs do not matter.

    output logic irq_o,
    `include "device_ports.svh"
);
  typedef enum logic [2:0] {
    Data,
    InterruptEnable,
    InterruptIdentity,  // A write goes to the FIFO control register.
    LineControl,
    ModemControl,
    LineStatus,
    ModemStatus,
    Scratch
  } register_e;

  localparam logic [7:0] NoCause = 8'h01, Transmitted = 8'h02, Received = 8'h04;
  localparam logic [7:0] FifosEnabled = 8'hc0, TransmitterEmpty = 8'h60, PeerReady = 8'hb0;

  logic write, read;
  logic [23:0] write_address, read_address;
  logic [31:0] write_data, write_mask, read_data;

  axi_lite_front #(
      .AddressWidth(24)
  ) u_front (
      .*,
      .write_o        (write),
      .write_address_o(write_address),
      .write_data_o   (write_data),
      .write_mask_o   (write_mask),
      .write_error_i  (write_address >= 8),
      .read_o         (read),
      .read_address_o (read_address),
      .read_data_i    (read_data),
      .read_error_i   (read_address >= 8),
      .front_idle_o   (idle_o)
  );

  logic [7:0] line_control_q, scratch_q, divisor_low_q, divisor_high_q, cause, read_byte;
  logic [4:0] modem_control_q;
  logic [3:0] enable_q;
  logic fifos_enabled_q, transmitted_q, divisor_selected, writes, reads;
  register_e written, shown;

  assign writes = write && write_address < 8;
  assign reads = read && read_address < 8;
  assign written = register_e'(write_address[2:0]);
  assign shown = register_e'(read_address[2:0]);
  assign divisor_selected = line_control_q[7];

  assign tx_valid_o = writes && written == Data && !divisor_selected;
  assign tx_data_o = write_data[8*write_address[1:0]+:8];
  assign rx_ready_o = reads && shown == Data && !divisor_selected;
  assign rx_watched_o = enable_q[0] || rx_ready_o || (reads && shown == LineStatus);

  assign cause = enable_q[0] && rx_valid_i ? Received :
      enable_q[1] && transmitted_q ? Transmitted : NoCause;
  assign irq_o = cause != NoCause;

  always_comb begin
    case (shown)
      Data: read_byte = divisor_selected ? divisor_low_q : rx_valid_i ? rx_data_i : '0;
      InterruptEnable: read_byte = divisor_selected ? divisor_high_q : 8'(enable_q);
      InterruptIdentity: read_byte = cause | (fifos_enabled_q ? FifosEnabled : '0);
      LineControl: read_byte = line_control_q;
      ModemControl: read_byte = 8'(modem_control_q);
      LineStatus: read_byte = TransmitterEmpty | 8'(rx_valid_i);
      ModemStatus: read_byte = PeerReady;
      Scratch: read_byte = scratch_q;
    endcase
  end

  assign read_data = reads ? 32'(read_byte) << 8 * read_address[1:0] : '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      line_control_q  <= '0;
      modem_control_q <= 5'h08;
      scratch_q       <= '0;
      divisor_low_q   <= 8'h0c;
      divisor_high_q  <= '0;
      enable_q        <= '0;
      fifos_enabled_q <= 1'b0;
      transmitted_q   <= 1'b0;
    end else begin
      if (reads && shown == InterruptIdentity && cause == Transmitted) transmitted_q <= 1'b0;
      if (writes) begin
        case (written)
          Data: begin
            if (divisor_selected) divisor_low_q <= tx_data_o;
            else transmitted_q <= 1'b1;
          end
          InterruptEnable: begin
            if (divisor_selected) divisor_high_q <= tx_data_o;
            else enable_q <= tx_data_o[3:0];
            // The transmitter is empty, so turning its interrupt on raises it.
            if (!divisor_selected && tx_data_o[1] && !enable_q[1]) transmitted_q <= 1'b1;
          end
          InterruptIdentity: fifos_enabled_q <= tx_data_o[0];
          LineControl: line_control_q <= tx_data_o;
          ModemControl: modem_control_q <= tx_data_o[4:0];
          Scratch: scratch_q <= tx_data_o;
          default: ;
        endcase
      end
    end
  end

  logic unused;
  assign unused = ^write_mask;
endmodule
