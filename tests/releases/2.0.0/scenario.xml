<!-- One of each thing that has new states or memory in a states file, or a new kind of shape in a
     stream. mass.Pos_0 is 10 + cos(5 t), slope.Out is its rate, and filter finds the slope 3 of ramp. -->
<Contents>
  <VARIABLES>
    <Var Name="End" Value="2"/>
    <Var Name="Signals" Value="union(objects:port.Pos, object.hinge:port.Position, object.slope:ports,
                                     object.filter:ports, object.leg:states, object.net:states,
                                     object.hull:states)"/>
  </VARIABLES>
  <OBJECTS>
    <Lib LibName="base" SimObject="Body/Mass" Name="mass" Mass="2"/>
    <Lib LibName="base" SimObject="Cable/LinearSpring" Name="spring" Stiffness="50" RelaxedLength="10"/>
    <Lib LibName="base" SimObject="Math/Derivative" Name="slope"/>
    <Lib LibName="base" SimObject="Src/Ramp" Name="ramp" Slope="3"/>
    <Lib LibName="base" SimObject="Kalman/Filter" Name="filter" Model="model.xml" Period="0.25"
         Measured="sum.Out" MeasurementStdDev="0.001" Unknown="sum.In" InitialStdDev="10" ProcessStdDev="0"/>
    <Lib LibName="environment" SimObject="Environment" Name="sea" Depth="30" Current="0.3, 0, 0"
         WaveSpectrum="JONSWAP" Hs="0.5" Tp="7" WaveRampTime="3"/>
    <Lib LibName="marine_elements" SimObject="Body/Rigid" Name="hull" Mass="20500" Inertia="3e4, 3e4, 3e4"
         Hydrodynamics="hull" StiffnessHasWeight="true" Volume="20" FirstOrderLoads="false"
         Point.keel="0, 0, 1"/>
    <Lib LibName="marine_elements" SimObject="Cable/Line" Name="leg">
      <Section Length="30" Segments="3" Type="Studless" Size="0.02" Grade="R3"/>
      <Section Length="25" Segments="2" Type="Polyester" Size="0.04"/>
      <Clump At="30" Mass="20"/>
    </Lib>
    <Lib LibName="marine_elements" SimObject="Body/Rigid" Name="flap" Mass="50" Inertia="20, 20, 5"
         Member.post="0, 0, -1, 0, 0, 1, 0.3" Point.foot="0, 0, 1"/>
    <Lib LibName="marine_elements" SimObject="Joint/Hinge" Name="hinge" Axis="0, 1, 0"/>
    <Lib LibName="marine_elements" SimObject="Net/Panel" Name="net" Width="4" Height="2" CellsAcross="2"
         CellsDown="2" Center="0, 20, 10" Solidity="0.2" TwineDiameter="0.002"
         Bottom="Fixed" Left="Fixed" Right="Fixed"/>
    <Lib LibName="marine_elements" SimObject="Body/Point" Name="ball" Mass="102.5" Volume="0.1" CdA="0.2"/>
    <Lib LibName="base" SimObject="Camera/OnBody" Name="camera" Body="hull"/>
    <Lib LibName="base" SimObject="Visual/BillboardText" Name="label"/>
    <Lib LibName="fishery" SimObject="Trawl/ValuesDisplay" Name="panel" Signal1="1, Rate, {:.1f}, m/s"/>
  </OBJECTS>
  <INTERCONNECTIONS>
    <Connection spring.PosA="0, 0, 0" spring.PosB="mass.Pos" mass.Force="spring.ForceB"
                slope.In="mass.Pos[0]" filter.Measurement="ramp.Out" panel.In1="slope.Out"
                label.Pos="hull.Pos" label.Value="slope.Out"/>
    <Attach From="leg.A" To="-70, 0, 30"/>
    <Attach leg.B="hull.keel" hinge.A="0, -20, 20" hinge.B="flap.foot"/>
  </INTERCONNECTIONS>
  <INITIALIZATION>
    <InitialCondition mass.Pos="11, 0, 0" hull.Pos="-30, 0, 0" flap.Pos="0, -20, 19" ball.Pos="-0.5, 20, 10"/>
  </INITIALIZATION>
  <SIMULATION>
    <Timing TEnd="$End"/>
    <Integrator Method="GeneralizedAlpha" FinalStatesFile="final.state">
      <StepControl StepMax="0.002"/>
    </Integrator>
  </SIMULATION>
  <OBSERVERS>
    <FileOutput outputFile="results.csv" TOutput=":0.5:" Select="$Signals"/>
    <Statistics outputFile="statistics.csv" Select="object.mass:port.Pos"/>
    <Fatigue outputFile="fatigue.csv" Select="object.mass:port.Pos" Exponent="3"/>
    <Network endpoint="ipc://stream" TOutput=":0.5:" Select="$Signals" subscribers="1" timeout="60000"/>
  </OBSERVERS>
</Contents>
