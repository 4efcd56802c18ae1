package dev.samerows.cli.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.security.MessageDigest;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Decides who may ask. Immutable and thread-safe. */
final class Access {
  private final @Nullable String token;

  Access(@Nullable String token) {
    this.token = token;
  }

  void check(HttpHeaders headers) {
    if (token == null) {
      // Any web page can make the user's browser post to loopback, and then says where from.
      if (headers.contains(HttpHeaderNames.ORIGIN)) {
        throw new Refusal(403, "a server without a token answers no web page");
      }
      return;
    }
    String given = given(headers.get(HttpHeaderNames.AUTHORIZATION, ""));
    if (!MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8))) {
      throw new Refusal(
          401, given.isEmpty() ? "send the header Authorization: Bearer TOKEN" : "wrong token");
    }
  }

  /** OpenRLHF takes only a URL, so the token may also be the password in one. */
  private static String given(String authorization) {
    String credentials = authorization.substring(authorization.indexOf(' ') + 1).strip();
    if (authorization.regionMatches(true, 0, "Bearer ", 0, 7)) {
      return credentials;
    }
    if (!authorization.regionMatches(true, 0, "Basic ", 0, 6)) {
      return "";
    }
    try {
      String userAndPassword = new String(Base64.getDecoder().decode(credentials), UTF_8);
      return userAndPassword.substring(userAndPassword.indexOf(':') + 1);
    } catch (IllegalArgumentException notBase64) {
      return "";
    }
  }
}
