package dev.samerows.internal.store;

import java.util.List;
import java.util.Map;

/** What Chronicle Map needs of the JVM. This class loads without Chronicle. */
final class ChronicleSetup {
  private record Access(boolean deep, String module, String packageName) {
    String flag() {
      return (deep ? "--add-opens=" : "--add-exports=")
          + module
          + "/"
          + packageName
          + "=ALL-UNNAMED";
    }

    boolean isGrantedTo(Module chronicle) {
      Module owner =
          ModuleLayer.boot()
              .findModule(module)
              .orElseThrow(
                  () ->
                      new IllegalStateException(
                          "the persistent cache needs the module "
                              + module
                              + ", which this Java runtime lacks: run on a full JDK"));
      return deep ? owner.isOpen(packageName, chronicle) : owner.isExported(packageName, chronicle);
    }
  }

  private static final List<Access> ACCESS =
      List.of(
          new Access(true, "java.base", "java.lang"),
          new Access(true, "java.base", "java.lang.reflect"),
          new Access(false, "java.base", "jdk.internal.ref"),
          new Access(false, "java.base", "sun.nio.ch"),
          new Access(false, "jdk.compiler", "com.sun.tools.javac.file"));

  // Chronicle reads these once, as it loads, and offers no other way to set them.
  private static final Map<String, String> QUIET =
      Map.of(
          "chronicle.analytics.disable", "true",
          "chronicle.announcer.disable", "true",
          "background.releaser", "false",
          "slf4j.internal.verbosity", "ERROR");

  private ChronicleSetup() {}

  /** Returns every JVM flag that Chronicle needs. */
  static List<String> flags() {
    return ACCESS.stream().map(Access::flag).toList();
  }

  /**
   * Turns off Chronicle's reports, banner and thread, unless the host has chosen otherwise.
   *
   * @throws IllegalStateException if the dependency or a flag is missing
   */
  static void prepare() {
    Module chronicle = chronicleModule();
    ChronicleSetup.class.getModule().addReads(chronicle);
    List<String> missing =
        ACCESS.stream().filter(access -> !access.isGrantedTo(chronicle)).map(Access::flag).toList();
    if (!missing.isEmpty()) {
      throw new IllegalStateException(
          "the persistent cache needs JVM flags that are missing: " + String.join(" ", missing));
    }
    QUIET.forEach(System.getProperties()::putIfAbsent);
  }

  private static Module chronicleModule() {
    try {
      ClassLoader loader = ChronicleSetup.class.getClassLoader();
      return Class.forName("net.openhft.chronicle.map.ChronicleMap", false, loader).getModule();
    } catch (ClassNotFoundException | LinkageError e) {
      throw new IllegalStateException(
          "the persistent cache needs the dependency net.openhft:chronicle-map:2026.1", e);
    }
  }
}
