#pragma once

#include <QObject>
#include <QString>

namespace asmheat {

QObject& loadPlugin(const QString& name);

/// The libraries that are slow to load sit behind an interface each, in a plug-in that is loaded on first use. Linked
/// into the program, they would take longer than opening a log does.
template<typename Interface>
const Interface& plugin()
{
    static const auto* const loaded = qobject_cast<Interface*>(&loadPlugin(Interface::pluginName));
    return *loaded;
}

} // namespace asmheat
