#pragma once

#include "core/code/flow/loop_facts.h"
#include "core/profile/listing.h"
#include "core/profile/totals.h"
#include "core/read/jmh/comments.h"
#include "core/wording/heat_format.h"

// The sentences that head and explain a listing.
namespace asmheat {

/// `region 1 · C2 · x86-64 · 58 instructions`
QString listingFacts(const Listing& listing);

/// `91.44% of cycles · the loop at L4 (8 instructions) holds 78.60%`
QString listingSummary(const Listing& listing, const HeatFormat& format);

/// `15 instr. · 91 bytes at 64n+16 · step 32`
QString loopLayoutText(const LoopFacts& facts);

/// `8 elements a pass · chain of 8, about 32 cycles · 8 loads, 1 branch`. Empty unless it is an innermost loop, printed
/// whole.
QString loopBoundsText(const Listing& listing, const Loop& loop);
/// `Equals.test size=64 · Fork 1 · 66.501 ns/op`
QString forkFacts(const ForkRef& fork);

/// The heat as time per operation. Empty where there is none, or where `format` shows that already.
QString timeBeside(double heat, const ForkRef& fork, const HeatFormat& format);

/// `8 instructions selected · 78.60% of cycles`
QString selectionSummary(const Listing& listing, IndexRange instructions, const HeatFormat& format);

/// What a reader of this listing should know: the log's messages about its regions, and hotter code that is missing.
QStringList listingCaveats(const Listing& listing, const HeatFormat& format);

/// The full address and text, and every comment.
QString describeInstruction(const Listing& listing, int instruction);

/// `String.equals:1024`, one per frame, innermost first.
QStringList inlineStackOf(std::span<const Frame> frames);

/// `1 benchmark · 10 forks · 10 regions · totals agree with the log`
QString logSummary(const Log& log, std::optional<CodeCounts> ofAllForks = {});

} // namespace asmheat
