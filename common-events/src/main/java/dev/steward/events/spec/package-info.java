/** What an application is made of. Constructors refuse what no cluster could run; policy is the provisioner's. */
@NullMarked
package dev.steward.events.spec;

import org.jspecify.annotations.NullMarked;
