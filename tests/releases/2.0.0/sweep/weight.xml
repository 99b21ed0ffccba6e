<!-- A weight hangs on a weightless rope, whose tension is therefore 10 times Mass. -->
<Contents>
  <VARIABLES><Var Name="Mass" Value="100"/></VARIABLES>
  <OBJECTS>
    <Lib LibName="environment" SimObject="Environment" Name="sea" Depth="50" Gravity="10"/>
    <Lib LibName="marine_elements" SimObject="Body/Point" Name="weight" Mass="$Mass" Volume="0"/>
    <Lib LibName="marine_elements" SimObject="Cable/Line" Name="rope" Length="10" Segments="2"
         Diameter="0.02" MassPerLength="1025 * pi * 1e-4" EA="1e6" MBL="1e4"/>
  </OBJECTS>
  <INTERCONNECTIONS><Attach rope.A="0, 0, 5" rope.B="weight"/></INTERCONNECTIONS>
  <INITIALIZATION><Equilibrium/></INITIALIZATION>
  <SIMULATION><Timing TEnd="1"/></SIMULATION>
  <OBSERVERS><FileOutput outputFile="weight.csv" TOutput="0:1:" Select="object.rope:port.TensionA"/></OBSERVERS>
</Contents>
