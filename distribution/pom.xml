<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.steward</groupId>
    <artifactId>steward</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>distribution</artifactId>
  <packaging>pom</packaging>
  <description>The release archive: the launcher and the jars</description>

  <dependencies>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>sandbox</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>provisioner-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>undertaker-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>migration-minion-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>controller-updater-service</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Unpacks the four services into one folder, so that the archive holds their libraries once. -->
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <macrodef name="unpack">
                  <attribute name="service"/>
                  <sequential>
                    <java jar="${project.basedir}/../@{service}-service/target/@{service}-service-exec.jar"
                          fork="true" failonerror="true">
                      <jvmarg value="-Djarmode=tools"/>
                      <arg line="extract --force --application-filename @{service}.jar --destination"/>
                      <arg file="${project.build.directory}/services"/>
                    </java>
                  </sequential>
                </macrodef>
                <delete dir="${project.build.directory}/services"/>
                <unpack service="provisioner"/>
                <unpack service="undertaker"/>
                <unpack service="migration-minion"/>
                <unpack service="controller-updater"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>steward-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <tarLongFileMode>posix</tarLongFileMode>
              <descriptors>
                <descriptor>src/assembly/archive.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
