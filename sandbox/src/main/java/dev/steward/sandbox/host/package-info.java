/** What the sandbox takes from the machine: processes, ports, private files and a cache. */
@NullMarked
package dev.steward.sandbox.host;

import org.jspecify.annotations.NullMarked;
