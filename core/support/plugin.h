#pragma once

#include "core/support/error.h"

#include <QObject>
#include <QString>

namespace asmheat {

Result<QObject*> loadPlugin(const QString& name);

/// The libraries that are slow to load sit behind an interface each, in a plug-in that is loaded on first use. Linked
/// into the program, they would take longer than opening a log does.
template<typename Interface>
const Result<const Interface*>& plugin()
{
    static const Result<const Interface*> loaded =
        loadPlugin(Interface::pluginName).transform([](QObject* root) { return qobject_cast<Interface*>(root); });
    return loaded;
}

} // namespace asmheat
