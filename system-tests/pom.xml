<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.steward</groupId>
    <artifactId>steward</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>system-tests</artifactId>
  <description>Tests of the whole suite and of its architecture</description>

  <dependencies>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>provisioner-service</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>undertaker-service</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>migration-minion-service</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>controller-updater-service</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>sandbox</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The fuzzing gets a service's heap, and the simulation the optimising compiler and the JDK's continuations. -->
          <argLine>-XX:+UseSerialGC -Xmx256m --add-exports java.base/jdk.internal.vm=ALL-UNNAMED --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <!-- Failsafe adds to the summary that it finds, so an earlier run's failure would fail this one too. -->
            <id>forget-earlier-results</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>clean</goal>
            </goals>
            <configuration>
              <excludeDefaultDirectories>true</excludeDefaultDirectories>
              <filesets>
                <fileset>
                  <directory>${project.build.directory}/failsafe-reports</directory>
                  <includes>
                    <include>failsafe-summary.xml</include>
                  </includes>
                </fileset>
              </filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.apache.maven.plugins</groupId>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <steward.home>${project.basedir}/..</steward.home>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <!-- The quick tests' classes run at the same time. Those marked @Isolated follow, one by one. -->
            <id>default</id>
            <configuration>
              <excludedGroups>slow</excludedGroups>
              <systemPropertyVariables>
                <junit.jupiter.execution.parallel.mode.classes.default>concurrent</junit.jupiter.execution.parallel.mode.classes.default>
                <!-- More at once would starve the Kafka broker, which runs in this JVM. -->
                <junit.jupiter.execution.parallel.config.fixed.parallelism>8</junit.jupiter.execution.parallel.config.fixed.parallelism>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <!-- The slow tests stop services or load the machine, so their classes take turns, in a new sandbox. -->
            <id>slow</id>
            <goals>
              <goal>integration-test</goal>
            </goals>
            <configuration>
              <skip>${steward.skipSlowITs}</skip>
              <groups>slow</groups>
              <reportNameSuffix>slow</reportNameSuffix>
              <systemPropertyVariables>
                <steward.suite>slow-suite</steward.suite>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
