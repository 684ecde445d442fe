#include "core/read/hex/decoders.h"

#include <capstone/capstone.h>

#include <array>
#include <utility>

namespace asmheat {

namespace {

class CapstoneDecoder final : public Decoder
{
public:
    CapstoneDecoder(Machine machine, bool usesIntelSyntax)
    {
        static constexpr std::array<std::pair<cs_arch, int>, 4> modes{
            {{CS_ARCH_X86, CS_MODE_64},
             {CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN},
             {CS_ARCH_RISCV, CS_MODE_RISCV64 | CS_MODE_RISCVC},
             {CS_ARCH_X86, CS_MODE_32}}};
        const auto [architecture, mode] = modes.at(std::to_underlying(machine));
        if (cs_open(architecture, static_cast<cs_mode>(mode), &m_handle) != CS_ERR_OK)
            return;
        if (architecture == CS_ARCH_X86 && !usesIntelSyntax)
            cs_option(m_handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT);
        m_instruction = cs_malloc(m_handle);
    }

    Q_DISABLE_COPY_MOVE(CapstoneDecoder)

    ~CapstoneDecoder() override
    {
        if (m_instruction) {
            cs_free(m_instruction, 1);
            cs_close(&m_handle);
        }
    }

    std::optional<Decoded> decode(std::span<const std::uint8_t> bytes, Address address) override
    {
        const std::uint8_t* code = bytes.data();
        std::size_t size = bytes.size();
        if (m_instruction == nullptr || !cs_disasm_iter(m_handle, &code, &size, &address, m_instruction))
            return std::nullopt;
        return Decoded{m_instruction->size, m_instruction->mnemonic, m_instruction->op_str};
    }

private:
    csh m_handle = 0;
    cs_insn* m_instruction = nullptr;
};

class DecodersPlugin final : public QObject, public Decoders
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "dev.asmheat.Decoders")
    Q_INTERFACES(asmheat::Decoders)

public:
    std::unique_ptr<Decoder> forMachine(Machine machine, bool usesIntelSyntax) const override
    {
        return std::make_unique<CapstoneDecoder>(machine, usesIntelSyntax);
    }
};

} // namespace

} // namespace asmheat

#include "decoders_plugin.moc"
