#include "core/support/plugin.h"

#include "core/support/text.h"

#include <QCoreApplication>
#include <QDebug>
#include <QDir>
#include <QPluginLoader>

namespace asmheat {

QObject& loadPlugin(const QString& name)
{
    const QString path = QDir::cleanPath(
        u"%1/%2/%3"_s.arg(QCoreApplication::applicationDirPath(), QLatin1StringView(ASMHEAT_PLUGIN_FOLDER), name));
    QPluginLoader loader(path);
    QObject* instance = loader.instance();
    if (!instance)
        qFatal() << "asmheat is not wholly installed. It cannot load its plug-in" << path << loader.errorString();
    return *instance;
}

} // namespace asmheat
