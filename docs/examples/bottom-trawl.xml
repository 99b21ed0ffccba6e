<!-- INIDEP's survey trawl VA-35.5/45 (Roth and Garcia), towed at 3.8 knots on the seabed. Its plan
     and rigging are from Bartozzetti's report IAT 151/2018, at second hand. The warps, the twine and
     the doors' area and coefficients are not given there, and are assumed. The upper bridles
     are as designed; most of the report's hauls had them 0.7 m longer. -->
<!-- test: check -->
<Contents>
  <VARIABLES>
    <Var Name="Depth" Value="74"/>
    <Var Name="Warp" Value="325"/>
    <Var Name="UpperBridle" Value="50"/>
    <Var Name="Speed" Value="3.8 * 1852 / 3600"/>
    <Var Name="Duration" Value="60"/>
  </VARIABLES>
  <OBJECTS>
    <Lib LibName="environment" SimObject="Environment" Name="sea" Depth="$Depth"/>
    <Lib LibName="base" SimObject="Src/Ramp" Name="ship" PortWidth="3" Slope="$Speed, 0, 0"/>
    <Lib LibName="fishery" SimObject="Trawl/Net" Name="trawl"
         Pos="-sqrt($Warp^2 - $Depth^2) - 135, 0, $Depth - 4" Headline="15.75, 4" Footrope="20.5, 4"
         Floats="100" FloatDiameter="0.2" GroundGearMass="380" Catch="300">
      <Panel Place="UpperWing" Mesh="0.3" Twine="0.003" Front="12" Aft="32" Long="35.5" Cut="1N2B"/>
      <Panel Place="UpperWing" Mesh="0.3" Twine="0.003" Front="32" Aft="47" Long="10" Cut="1N2B"/>
      <Panel Place="Upper" Mesh="0.3" Twine="0.003" Front="126" Aft="106" Long="20"/>
      <Panel Place="Upper" Mesh="0.2" Twine="0.003" Front="159" Aft="133" Long="26"/>
      <Panel Place="Upper" Mesh="0.16" Twine="0.003" Front="166" Aft="132" Long="34"/>
      <Panel Place="Upper" Mesh="0.14" Twine="0.003" Front="151" Aft="115" Long="36"/>
      <Panel Place="Upper" Mesh="0.12" Twine="0.003" Front="134" Aft="79" Long="47"/>
      <Panel Place="LowerWing" Mesh="0.3" Twine="0.004" Front="9" Aft="31" Long="55.5" Cut="1N3B"/>
      <Panel Place="LowerWing" Mesh="0.3" Twine="0.004" Front="31" Aft="40" Long="10" Cut="1N2B"/>
      <Panel Place="Lower" Mesh="0.2" Twine="0.004" Front="154" Aft="128" Long="26"/>
      <Panel Place="Lower" Mesh="0.16" Twine="0.004" Front="160" Aft="126" Long="34"/>
      <Panel Place="Lower" Mesh="0.14" Twine="0.004" Front="144" Aft="108" Long="36"/>
      <Panel Place="Lower" Mesh="0.12" Twine="0.004" Front="126" Aft="79" Long="47"/>
      <Panel Place="SideWing" Mesh="0.3" Twine="0.003" Front="6" Aft="23" Long="25.5" Cut="AN"/>
      <Panel Place="Side" Mesh="0.3" Twine="0.003" Front="46" Long="20"/>
      <Panel Place="Side" Mesh="0.3" Twine="0.003" Front="46" Aft="41" Long="20"/>
      <Panel Place="Side" Mesh="0.2" Twine="0.003" Front="61" Aft="53" Long="26"/>
      <Panel Place="Side" Mesh="0.16" Twine="0.003" Front="66" Aft="47" Long="34"/>
      <Panel Place="Side" Mesh="0.14" Twine="0.003" Front="54" Aft="35" Long="36"/>
      <Panel Place="Side" Mesh="0.12" Twine="0.003" Front="41" Aft="2" Long="47"/>
      <Panel Place="CodEnd" Mesh="0.11" Twine="0.004" Strands="2" Front="172" Long="200"/>
    </Lib>
    <Preset Name="door" LibName="fishery" SimObject="Trawl/Door" Area="5.58" Mass="1200"
            Coefficients="rad(27), 1.22, 0.75; rad(30), 1.2, 0.77; rad(35), 1.04, 0.79;
                          rad(40), 0.95, 0.84; rad(45), 0.88, 0.92"/>
    <Preset Name="wire" LibName="marine_elements" SimObject="Cable/Line" Diameter="0.02"
            MassPerLength="1.6" EA="2e7" Friction="0.5"/>
    <Lib Preset="door" Name="door1" Side="Port"/>
    <Lib Preset="door" Name="door2" Side="Starboard"/>
    <Repeat Var="i" From="1" To="2">
      <Lib Preset="wire" Name="warp$i" Length="$Warp" Segments="12" Diameter="0.022" MassPerLength="2"/>
      <Lib Preset="wire" Name="sweep$i" Length="100" Segments="6"/>
      <Lib Preset="wire" Name="upper$i" Length="$UpperBridle" Segments="4" Diameter="0.018" MassPerLength="1.3"/>
      <Lib Preset="wire" Name="lower$i" Length="50" Segments="4"/>
      <Lib LibName="marine_elements" SimObject="Body/Point" Name="ring$i" Mass="10"/>
    </Repeat>
  </OBJECTS>
  <INTERCONNECTIONS>
    <Connection warp1.PositionA="ship.Out" warp1.VelocityA="ship.Rate"
                warp2.PositionA="ship.Out" warp2.VelocityA="ship.Rate"/>
    <Attach warp1.B="door1.warp" sweep1.A="door1.sweep" sweep1.B="ring1"
            upper1.A="ring1" upper1.B="trawl.UpperPort" lower1.A="ring1" lower1.B="trawl.LowerPort"/>
    <Attach warp2.B="door2.warp" sweep2.A="door2.sweep" sweep2.B="ring2"
            upper2.A="ring2" upper2.B="trawl.UpperStarboard"
            lower2.A="ring2" lower2.B="trawl.LowerStarboard"/>
  </INTERCONNECTIONS>
  <INITIALIZATION><Equilibrium/></INITIALIZATION>
  <SIMULATION><Timing TEnd="$Duration"/></SIMULATION>
  <OBSERVERS>
    <FileOutput outputFile="bottom-trawl.csv" TOutput=":1:"
                Select="union(object.trawl:ports, objects:port.Pos, objects:port.TensionA)"/>
  </OBSERVERS>
</Contents>
