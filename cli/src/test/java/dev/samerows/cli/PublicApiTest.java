package dev.samerows.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is public is kept for ever, so it must be documented and must not drag internals along. */
class PublicApiTest {
  private static final List<String> PUBLISHED =
      List.of("core", "comparators", "rewards", "fixtures", "evaluation", "cli", "spark");

  /** A public type with its Javadoc, if any. Enums and exceptions need not speak of threads. */
  private static final Pattern TYPE =
      Pattern.compile(
          "(?s)(/\\*\\*(?:(?!\\*/).)*+\\*/)?\\s*+"
              + "(?:@\\w++(?:\\((?:\"(?:[^\"\\\\]|\\\\.)*+\"|[^\")])*+\\))?\\s*+)*+"
              + "public (?:static |final |abstract |sealed )*(?:class|interface|record) (\\w+)");

  private static final Pattern THREADS = Pattern.compile("(?i)thread|immutable");

  @Test
  void everyPublicTypeStatesItsThreadSafety() throws IOException {
    List<String> seen = new ArrayList<>();
    List<String> silent = new ArrayList<>();
    for (Path source : publicSources()) {
      Matcher type = TYPE.matcher(Files.readString(source));
      while (type.find()) {
        seen.add(type.group(2));
        if (type.group(1) == null
            || !(type.group(2).endsWith("Exception") || THREADS.matcher(type.group(1)).find())) {
          silent.add(source.getFileName() + ": " + type.group(2));
        }
      }
    }
    assertThat(seen).contains("Judge", "Builder", "SqlExtractor", "SparkSuiteBuilder");
    assertThat(silent).isEmpty();
  }

  @Test
  void noSignatureNamesAnInternalType() {
    List<JavaClass> types =
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.samerows")
                .stream()
                .filter(PublicApiTest::isApi)
                .toList();
    assertThat(types).extracting(JavaClass::getSimpleName).contains("Judge", "Rewarder");
    List<String> leaks = new ArrayList<>();
    for (JavaClass type : types) {
      if (Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
          .flatMap(parent -> parent.getAllInvolvedRawTypes().stream())
          .anyMatch(PublicApiTest::isInternal)) {
        leaks.add(type.getName());
      }
      for (JavaMember member : type.getMembers()) {
        if (isVisible(member.getModifiers())
            && member.getAllInvolvedRawTypes().stream().anyMatch(PublicApiTest::isInternal)) {
          leaks.add(member.getFullName());
        }
      }
    }
    assertThat(leaks).isEmpty();
  }

  private static List<Path> publicSources() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String module : PUBLISHED) {
      Path root = Checkout.ROOT.resolve(module + "/src/main/java");
      try (Stream<Path> files = Files.walk(root)) {
        files
            .filter(file -> file.toString().endsWith(".java"))
            .filter(file -> !root.relativize(file).toString().contains("internal"))
            .forEach(sources::add);
      }
    }
    return sources;
  }

  private static boolean isApi(JavaClass type) {
    return !isInternal(type)
        && isVisible(type.getModifiers())
        && type.getEnclosingClass().map(PublicApiTest::isApi).orElse(true);
  }

  private static boolean isVisible(Set<JavaModifier> modifiers) {
    return modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED);
  }

  private static boolean isInternal(JavaClass type) {
    return type.getName().startsWith("dev.samerows.") && type.getName().contains(".internal.");
  }
}
