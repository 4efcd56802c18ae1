/** The command {@code serve}, which starts the server. */
@NullMarked
package dev.samerows.cli.internal.serve;

import org.jspecify.annotations.NullMarked;
