package dev.samerows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** One finished run of the command in this process. Arguments are turned into text. */
record Run(int status, String out, String err) {
  static Run of(Object... args) {
    return withInput("", args);
  }

  static Run withInput(String input, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, text(args));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  static String[] text(Object... args) {
    return Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
  }
}
