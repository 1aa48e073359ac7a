/* Generated from rtl/dma/dma.rdl by tools/regmap. Do not edit. */
/* clang-format off */
#pragma once

#include <stdint.h>

typedef struct {
    volatile uint32_t source;
    volatile uint32_t destination;
    volatile uint32_t length;
    volatile uint32_t chain;
    const volatile uint32_t error;
    const volatile uint32_t remaining;
    uint32_t reserved_18[2];
} dma_channel_regs;

typedef struct {
    const volatile uint32_t params;
    const volatile uint32_t status;
    volatile uint32_t cancel;
    const volatile uint32_t pending;
    volatile uint32_t acknowledge;
    uint32_t reserved_14[59];
    dma_channel_regs channel[8];
} dma_regs;

#define DMA_BASE 0x05000000U
#define DMA ((dma_regs*)DMA_BASE)
#define DMA_IRQ 80U
#define DMA_CHANNEL_COUNT 8U
#define DMA_PARAMS_CHANNELS_MASK 0xffU
#define DMA_PARAMS_CHANNELS_SHIFT 0U
#define DMA_PARAMS_FIFO_DEPTH_MASK 0xff00U
#define DMA_PARAMS_FIFO_DEPTH_SHIFT 8U
#define DMA_STATUS_BUSY_MASK 0xffU
#define DMA_STATUS_BUSY_SHIFT 0U
#define DMA_STATUS_FAILED_MASK 0xff00U
#define DMA_STATUS_FAILED_SHIFT 8U
#define DMA_CANCEL_CHANNELS_MASK 0xffU
#define DMA_CANCEL_CHANNELS_SHIFT 0U
#define DMA_PENDING_CHANNELS_MASK 0xffU
#define DMA_PENDING_CHANNELS_SHIFT 0U
#define DMA_ACKNOWLEDGE_CHANNELS_MASK 0xffU
#define DMA_ACKNOWLEDGE_CHANNELS_SHIFT 0U
#define DMA_CHANNEL_LENGTH_BYTES_MASK 0xffffffU
#define DMA_CHANNEL_LENGTH_BYTES_SHIFT 0U
#define DMA_CHANNEL_LENGTH_JOIN 0x1000000U
#define DMA_CHANNEL_LENGTH_INTERRUPT 0x2000000U
#define DMA_CHANNEL_ERROR_CODE_MASK 0x7U
#define DMA_CHANNEL_ERROR_CODE_SHIFT 0U
#define DMA_CHANNEL_REMAINING_BYTES_MASK 0xffffffU
#define DMA_CHANNEL_REMAINING_BYTES_SHIFT 0U

typedef enum {
    DMA_ERROR_NONE = 0,
    DMA_ERROR_BAD_SOURCE = 1,
    DMA_ERROR_BAD_DESTINATION = 2,
    DMA_ERROR_BAD_DESCRIPTOR = 3,
    DMA_ERROR_STREAM_OWNED = 4,
    DMA_ERROR_CHANNEL_BUSY = 5,
    DMA_ERROR_BAD_JOIN = 6,
} dma_error;
