package dev.samerows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabelCommandTest {
  private static final String PAIRS =
      """
      {"id":"q","db":"shop","gold":"SELECT n FROM t WHERE n > 1","candidates":[\
      "SELECT t.n FROM t WHERE n > 1","SELECT n FROM t","SELECT n FROM t WHERE 1 < n"]}""";

  private final AtomicInteger requests = new AtomicInteger();
  private HttpServer mock;
  private String endpoint;

  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void start() throws IOException {
    Files.writeString(
        folder.resolve("shop.sql"), "CREATE TABLE t(n); INSERT INTO t VALUES (1), (2);");
    out = folder.resolve("labelled.jsonl");
    mock = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    mock.createContext(
        "/v1/chat/completions",
        exchange -> {
          requests.incrementAndGet();
          exchange.sendResponseHeaders(200, 0);
          exchange
              .getResponseBody()
              .write("{\"choices\":[{\"message\":{\"content\":\"Equivalent.\"}}]}".getBytes(UTF_8));
          exchange.close();
        });
    mock.start();
    endpoint = "--endpoint=http://127.0.0.1:" + mock.getAddress().getPort() + "/v1";
  }

  @AfterEach
  void stop() {
    mock.stop(0);
  }

  @Test
  void panelLabelsTheRestOnce() {
    Run run = label(endpoint, "--model=a,b", "--out", out);
    assertThat(run.status()).isZero();
    assertThat(run.err())
        .contains("methods: 1 identical, 1 original, 1 panel", "a and b agree on 1 of 1");
    assertThat(label(endpoint, "--model=a,b", "--out", out).err()).contains("0 requests");
    assertThat(label("--out", out).err()).contains("panel: 1 unanimous");
    assertThat(requests).hasValue(2);
    assertThat(Run.of("confusion", out, "--environment=e=" + folder, "--json").out())
        .contains("\"tp\":2,\"fp\":0,\"fn\":0,\"tn\":1");
  }

  @Test
  void packetsGoOutAndVotesComeIn() throws IOException {
    Path packets = folder.resolve("packets.jsonl");
    assertThat(label("--packets", packets).out())
        .contains("\"label\":null,\"label_method\":\"pending\"");
    assertThat(packets).content().hasLineCount(1).startsWith("{\"version\":1,\"id\":\"q#2\"");
    Path votes = Files.writeString(folder.resolve("votes.csv"), "id,model,vote\nq#2,me,spurious");
    assertThat(label("--votes", votes).out()).contains("\"label_votes\":{\"me\":\"spurious\"}");
    assertThat(label("--votes", votes, "--out", votes).err()).contains("is the input too");
  }

  @Test
  void dashIsStandardOutput() {
    assertThat(label("--out=-").out()).hasLineCount(3);
    assertThat(label(endpoint, "--model=a", "--out=-").err()).contains("--out or --journal");
  }

  @Test
  void failedPanelLosesNoOtherLabel() {
    Run run = label(endpoint + "/wrong", "--model=a", "--out", out);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("a failed: HTTP 404");
    assertThat(out).content().hasLineCount(3).contains("identical", "pending");
  }

  @Test
  void badFlagsSendNothing() {
    assertThat(label(endpoint, "--out", out).err()).contains("--model");
    assertThat(label(endpoint, "--model=a").err()).contains("--out or --journal");
    assertThat(label(endpoint, "--model=a", "--out", out, "--key-variable=made-up-key").err())
        .contains("--key-variable")
        .doesNotContain("made-up");
    assertThat(requests).hasValue(0);
  }

  private Run label(Object... flags) {
    Stream<Object> command = Stream.of("label", "-", "--databases", folder, "--attempts=0");
    return Run.withInput(PAIRS, Stream.concat(command, Arrays.stream(flags)).toArray());
  }
}
