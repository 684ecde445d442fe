#include "core/support/plugin.h"

#include "core/support/text.h"

#include <QCoreApplication>
#include <QDir>
#include <QPluginLoader>

namespace asmheat {

Result<QObject*> loadPlugin(const QString& name)
{
    const QString path = QDir::cleanPath(
        u"%1/%2/%3"_s.arg(QCoreApplication::applicationDirPath(), QLatin1StringView(ASMHEAT_PLUGIN_FOLDER), name));
    QPluginLoader loader(path);
    if (QObject* root = loader.instance())
        return root;
    return std::unexpected(
        Error{.cause = u"This needs the plug-in %1, which cannot be loaded: %2"_s.arg(path, loader.errorString()),
              .remedy = u"Install asmheat again, with its lib folder."_s});
}

} // namespace asmheat
