#pragma once

#include "core/model/region.h"
#include "core/read/hex/decode_options.h"

#include <QObject>

#include <span>

namespace asmheat {

/// Reads single instructions of one instruction set.
class Decoder
{
public:
    struct Decoded
    {
        int length = 0;
        /// Valid until the next call.
        std::string_view mnemonic;
        std::string_view operands;
    };

    Decoder() = default;
    Q_DISABLE_COPY_MOVE(Decoder)
    virtual ~Decoder() = default;

    virtual std::optional<Decoded> decode(std::span<const std::uint8_t> bytes, Address address) = 0;
};

/// Capstone, as a `plugin`.
class Decoders
{
public:
    static constexpr QLatin1StringView pluginName{"decoders"};

    Decoders() = default;
    Q_DISABLE_COPY_MOVE(Decoders)
    virtual ~Decoders() = default;

    virtual std::unique_ptr<Decoder> forMachine(Machine machine, bool usesIntelSyntax) const = 0;
};

} // namespace asmheat

Q_DECLARE_INTERFACE(asmheat::Decoders, "dev.asmheat.Decoders")
