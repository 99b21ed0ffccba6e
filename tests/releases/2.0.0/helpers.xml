<!-- The plugins of helpers.c in static equilibrium, where they stay, with a bundled line among them.

     weight: it weighs 1000 N and is pulled by as much, which stretches the cord by 10% and the
     wire by 2%. So it hangs at z = 5 + 11 + 10.2.
     hull: a pull of 10250 N on a waterplane of 10 m^2 sinks it by 0.1 m.
     curtain: its top row bears 100 N. -->
<Contents>
  <OBJECTS>
    <Lib LibName="environment" SimObject="Environment" Name="sea" Depth="Inf" Gravity="10"/>
    <Lib LibName="helpers" SimObject="Block" Name="weight" Mass="100" Inertia="9, 9, 9" Point.eye="0, 0, -0.1">
      <Pull Force="400"/>
      <Pull2 Force="600"/>
    </Lib>
    <Lib LibName="helpers" SimObject="Cord" Name="cord" File="law.csv"/>
    <Lib LibName="marine_elements" SimObject="Body/Point" Name="link" Mass="1.025" Volume="0.001"/>
    <Lib LibName="marine_elements" SimObject="Cable/Line" Name="wire"
         Length="10" Segments="2" Diameter="0.02" MassPerLength="1025 * pi * 1e-4" EA="1e5"/>
    <Lib LibName="helpers" SimObject="Block" Name="hull" Mass="20500" Inertia="3e4, 3e4, 3e4"
         Hydrodynamics="hull" StiffnessHasWeight="true" Volume="20">
      <Pull Force="10250"/>
    </Lib>
    <Lib LibName="helpers" SimObject="Curtain" Name="curtain"/>
  </OBJECTS>
  <INTERCONNECTIONS>
    <Attach cord.A="20, 0, 4.9" cord.B="link" wire.A="link" wire.B="weight.eye"/>
  </INTERCONNECTIONS>
  <INITIALIZATION>
    <InitialCondition link.Pos="20, 0, 15" weight.Pos="20, 0, 25" hull.Pos="-20, 0, 0"/>
    <Equilibrium/>
  </INITIALIZATION>
  <SIMULATION><Timing TEnd="1"/></SIMULATION>
  <OBSERVERS><FileOutput outputFile="helpers.csv" TOutput="1"/></OBSERVERS>
</Contents>
