#include "core/code/idioms/idiom.h"

namespace asmheat {

void IdiomLabels::add(Idiom idiom, Basis basis)
{
    m_all.set(std::to_underlying(idiom));
    if (basis == Basis::Evidence)
        m_evident.set(std::to_underlying(idiom));
}

std::vector<Idiom> IdiomLabels::all() const
{
    std::vector<Idiom> idioms;
    for (int index = 0; index < idiomCount; ++index) {
        if (m_all[index])
            idioms.push_back(static_cast<Idiom>(index));
    }
    return idioms;
}

} // namespace asmheat
