// @ts-nocheck
// Golfed. Calls are spelt the same way again and again, because the packer pays for each
// repeated string only once.

// Inserting each item at a random place is a fair shuffle, and -~i is i+1. First 61 animals, of which eight are
// used; then sixteen cards. A card has a face f, a target o, and t, which eases toward o.
for(a=[],i=0;i<61;i++)a.splice(Math.random()*-~i,0,i);
// p is the card that waits for its pair, m counts moves, n counts pairs, and w is set while a
// mismatch shows.
for(b=[],i=p=m=n=w=0;i<16;i++)b.splice(Math.random()*-~i,0,{f:a[i%8],o:0,t:0});

// Each card remembers its centre, so a click in a gap or outside is near none.
onclick=e=>b.map(d=>w||d.o||Math.abs(e.x-d.x)>s*.45||Math.abs(e.y-d.y)>s*.45||(
  d.o=1,
  // The second card of a move. The timer's extra argument keeps the first one for later.
  p=p?(m++,p.f-d.f?w=setTimeout(e=>w=e.o=d.o=0,900,p):++n>7&&c.before('You win in '+m+' moves'),0):d
));

// One scratch canvas holds the card that is being drawn.
k=c.cloneNode();
setInterval(e=>b.map((d,i)=>{
  // Setting a size clears a canvas, and follows the window.
  i||(c.width=innerWidth,c.height=innerHeight);
  s=k.width=k.height=Math.min(c.width,c.height)/5|0;
  d.x=c.width*.5+s*(i%4-1.5);
  d.y=c.height*.5+s*((i>>2)-1.5);
  // Closing a fixed share of the gap each tick is the easing. u is the width seen, signed by side.
  d.t+=(d.o-d.t)/8;
  v=Math.abs(u=Math.cos(d.t*3.14));
  with(k.getContext`2d`)
    // The card darkens as it turns edge on. A hue of 220 is the back, and 40 the face.
    fillStyle=`hsl(${u>0?220:40} 70%${v*(u>0?55:85)}%)`,
    roundRect(s*.05,s*.05,s*.9,s*.9,s*.1),
    fill(),
    font=s*.5+'px a',
    textAlign='center',
    // 65039 asks for the colour picture. A text font's outline would be drawn in the card's colour.
    u<0&&fillText(String.fromCodePoint(128e3+d.f,65039),s*.5,s*.7);
  with(c.getContext`2d`)
    // At rest a card is one call. Turning, it is a trapezoid: a call for each column, each taller than the last.
    if(v>.999)drawImage(k,d.x-s*.5,d.y-s*.5);
    else for(i=0;i<s;i++)
      e=s+(i-s*.5)*Math.sin(d.t*3.14)*u/v*.4,
      drawImage(k,i,0,1,s,d.x+(i-s*.5)*v,d.y-e*.5,1,e)
}),16)
