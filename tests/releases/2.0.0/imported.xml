<!-- Imported from line.dat: One chain
     z points down here, so the system is turned about x: y and z change sign. -->
<Contents>
  <OBJECTS>
    <Lib LibName="environment" SimObject="Environment" Name="sea" Depth="50"/>

    <Preset Name="chain" LibName="marine_elements" SimObject="Cable/Line"
            Diameter="0.1" MassPerLength="60" EA="3e+08" Damping="1e+06"
            Cd="1.33" Ca="1" CdAxial="0.2" CaAxial="0.5"/>
    <Lib Preset="chain" Name="line1" Length="200" Segments="10"/>

    <!-- A coupled part is held fixed. Give it an Amplitude, or keep its points and make it a
         Motion/Table, or a Body/Rigid with Hydrodynamics. -->
    <Lib LibName="base" SimObject="Motion/Harmonic" Name="platform"
         Amplitude="0, 0, 0" Period="10" RampTime="20" Center="0, 0, 0"
         Point.point2="0, 0, 5"/>
  </OBJECTS>
  <INTERCONNECTIONS>
    <Attach line1.A="180, 0, 50" line1.B="platform.point2"/>
  </INTERCONNECTIONS>
  <SIMULATION>
    <Timing TEnd="60"/>
  </SIMULATION>
  <OBSERVERS>
    <FileOutput outputFile="imported.csv" TOutput=":0.1:"
                Select="union(objects:port.TensionA, objects:port.TensionB)"/>
  </OBSERVERS>
</Contents>
<!-- fhsim_import replaces this file only until it is edited. Its checksum: 3d030cb08d56656e -->
