package dev.samerows.bench.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdkTest {
  @Test
  void ordersJdksByNumberAndSkipsOtherFolders(@TempDir Path folder) throws IOException {
    List<Path> homes = new ArrayList<>(List.of(folder));
    for (String version : List.of("9.0.4", "25", "17.0.2")) {
      Path home = folder.resolve(version);
      Path java = Files.createFile(Files.createDirectories(home.resolve("bin")).resolve("java"));
      assertThat(java.toFile().setExecutable(true)).isTrue();
      Files.writeString(home.resolve("release"), "OS=\"x\"\nJAVA_VERSION=\"" + version + "\"\n");
      homes.add(home);
    }
    assertThat(Jdk.among(homes)).extracting(Jdk::feature).containsExactly(25, 17, 9);
  }

  @Test
  void findsTheRunningJdk() {
    assertThat(Jdk.installed()).extracting(Jdk::feature).contains(Runtime.version().feature());
  }
}
