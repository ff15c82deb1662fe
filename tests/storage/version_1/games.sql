-- Format 1 as it was released. Every later release must open it: never edit this file.
PRAGMA page_size = 1024;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE entries (id INTEGER PRIMARY KEY, line TEXT NOT NULL, spare_setup TEXT);
INSERT INTO "entries" VALUES(1000000000,'f386ebbc 1:0 [["started"],[[[[-1,-1],[-1,-1],[-1,-1],[]],0],0,[],null,[[0,1,2],[]]],0,[null,"greedy",null,null],[],[0,0,0,0,0,0]]
',NULL);
INSERT INTO "entries" VALUES(1000000001,'6fc23441 1:1 [["rolled_off",0,5],[[[[-1,-1],[-1,-1],[-1,-1],[]],1],0,[],null,[[0,1,2],[5]]],1,[null,"greedy",null,null],[],[0,0,0,0,1,0]]
',NULL);
INSERT INTO "entries" VALUES(1000000002,'2ab99fe0 1:2 [["rolled_off",1,2],[[[[-1,-1],[-1,-1],[-1,-1],[]],2],0,[],null,[[0,1,2],[5,2]]],2,[null,"greedy",null,null],[],[0,1,0,0,1,0]]
',NULL);
INSERT INTO "entries" VALUES(1000000003,'428bf733 1:3 [["rolled_off",2,3],[[[[-1,-1],[-1,-1],[-1,-1],[]],0],0,[],null,null],3,[null,"greedy",null,null],[],[0,1,1,0,1,0]]
',NULL);
INSERT INTO "entries" VALUES(1000000004,'0a4e3dd8 1:4 [["played",0,6,[0,-1,0,null],"forced"],[[[[0,-1],[-1,-1],[-1,-1],[]],0],1,[],null,null],4,[null,"greedy",null,null],[],[0,1,1,0,1,1]]
',NULL);
INSERT INTO "entries" VALUES(1000000005,'eee3a19a 1:5 [["played",0,6,[0,0,6,null],"forced"],[[[[6,-1],[-1,-1],[-1,-1],[]],0],2,[],null,null],5,[null,"greedy",null,null],[],[0,1,1,0,1,2]]
',NULL);
INSERT INTO "entries" VALUES(1000000006,'ec6f63f3 1:6 [["played",0,6,[0,6,-1,null],"third_six"],[[[[-1,-1],[-1,-1],[-1,-1],[]],1],0,[],null,null],6,[null,"greedy",null,null],[],[0,1,1,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000007,'2e4126e2 1:7 [["played",1,1,[1,-1,0,null],"forced"],[[[[-1,-1],[0,-1],[-1,-1],[]],2],0,[],null,null],7,[null,"greedy",null,null],[],[1,1,1,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000008,'66534ac7 1:8 [["played",2,2,null,"no_move"],[[[[-1,-1],[0,-1],[-1,-1],[]],0],0,[],null,null],8,[null,"greedy",null,null],[],[1,2,1,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000009,'78675260 1:9 [["played",0,1,[0,-1,0,null],"forced"],[[[[0,-1],[0,-1],[-1,-1],[]],1],0,[],null,null],9,[null,"greedy",null,null],[],[2,2,1,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000010,'66e7ada6 1:10 [["undone",1],[[[[-1,-1],[0,-1],[-1,-1],[]],0],0,[],null,null],8,[null,"greedy",null,null],[1],[2,2,1,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000011,'9622d440 1:11 [["seated",2,"random"],[[[[-1,-1],[0,-1],[-1,-1],[]],0],0,[],null,null],8,[null,"greedy","random",null],[1],[2,2,1,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000012,'25fc9697 1:12 [["fixed",[[7,-1],[0,-1],[-1,-1],[]],null],[[[[7,-1],[0,-1],[-1,-1],[]],0],0,[],null,null],12,[null,"greedy","random",null],[1],[2,2,1,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000013,'4283c5a6 1:13 [["rolled",0,1],[[[[7,-1],[0,-1],[-1,-1],[]],0],0,[],1,null],13,[null,"greedy","random",null],[],[2,2,1,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000014,'bc17e453 1:14 [["played",0,1,[0,7,8,null],"chosen"],[[[[8,-1],[0,-1],[-1,-1],[]],1],0,[],null,null],14,[null,"greedy","random",null],[],[2,2,1,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000015,'a49e5c7f 1:15 [["undone",1],[[[[7,-1],[0,-1],[-1,-1],[]],0],0,[],1,null],13,[null,"greedy","random",null],[],[2,2,1,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000016,'09afba45 1:16 [["played",0,1,[0,-1,0,null],"chosen"],[[[[7,0],[0,-1],[-1,-1],[]],1],0,[],null,null],16,[null,"greedy","random",null],[],[2,2,1,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000017,'f727c614 1:17 [["played",1,3,[1,0,3,null],"forced"],[[[[7,0],[3,-1],[-1,-1],[]],2],0,[],null,null],17,[null,"greedy","random",null],[],[2,2,2,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000018,'56624216 1:18 [["left",2],[[[[7,0],[3,-1],[],[]],0],0,[],null,null],18,[null,"greedy","random",null],[],[2,2,2,0,1,3]]
',NULL);
INSERT INTO "entries" VALUES(1000000019,'7771dc6a 1:19 [["rolled",0,6],[[[[7,0],[3,-1],[],[]],0],0,[],6,null],19,[null,"greedy","random",null],[],[2,2,2,0,1,4]]
',NULL);
INSERT INTO "entries" VALUES(1000000020,'0747c32f 1:20 [["played",0,6,[0,7,13,1],"chosen"],[[[[13,0],[-1,-1],[],[]],0],1,[],null,null],20,[null,"greedy","random",null],[],[2,2,2,0,1,4]]
',NULL);
INSERT INTO "entries" VALUES(1000000021,'e1259d2d 1:21 [["fixed",[[40,38],[-1,-1],[],[]],0],[[[[40,38],[-1,-1],[],[]],0],1,[],null,null],21,[null,"greedy","random",null],[],[2,2,2,0,1,4]]
',NULL);
INSERT INTO "entries" VALUES(1000000022,'98f0fc6d 1:22 [["played",0,1,[0,38,39,null],"forced"],[[[[40,39],[-1,-1],[],[]],0],0,[0],null,null],22,[null,"greedy","random",null],[],[3,2,2,0,1,4]]
',NULL);
INSERT INTO "entries" VALUES(2000000000,'836edb65 2:0 [["started"],[[[[-1,-1,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1]],0],0,[],null,[[0,1,2,3],[]]],0,[null,null,null,null],[],[0,0,0,0,0,0]]
',NULL);
INSERT INTO "entries" VALUES(2000000001,'a44909f4 2:1 [["fixed",[[12,5,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1]],0],[[[[12,5,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1]],0],0,[],null,null],1,[null,null,null,null],[],[0,0,0,0,0,0]]
',NULL);
INSERT INTO "entries" VALUES(2000000002,'3d57cfc0 2:2 [["rolled",0,3],[[[[12,5,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1]],0],0,[],3,null],2,[null,null,null,null],[],[0,0,1,0,0,0]]
',NULL);
INSERT INTO "entries" VALUES(2000000003,'158b8981 2:3 [["abandoned"],[[[[12,5,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1]],0],0,[],3,null],2,[null,null,null,null],[],[0,0,1,0,0,0]]
',NULL);
INSERT INTO "entries" VALUES(3000000000,'f1bcbfff 3:0 [["started"],[[[[-1,-1,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1]],0],0,[],null,[[0,1,2,3],[]]],0,[null,null,null,null],[],[0,0,0,0,0,0]]
',NULL);
INSERT INTO "entries" VALUES(3000000001,'15d8060f 3:1 [["fixed",[[12,5,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1]],0],[[[[12,5,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1]],0],0,[],null,null],1,[null,null,null,null],[],[0,0,0,0,0,0]]
',NULL);
INSERT INTO "entries" VALUES(3000000002,'8db816ca 3:2 [["rolled",0,3],[[[[12,5,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1]],0],0,[],3,null],2,[null,null,null,null],[],[0,0,1,0,0,0]]
',NULL);
CREATE TABLE games (id INTEGER PRIMARY KEY, line TEXT NOT NULL);
INSERT INTO "games" VALUES(1,'e163f3a5 1:setup [1767225600,{"board":{"name":"custom","seats":4,"step":10,"first_corner":4,"turn_off":38,"marbles":2,"clockwise":false},"rules":{"shortcut":true,"partners":false,"enter_on":[1,6],"roll_again_on":[6],"roll_again_when_stuck":false,"pass_own":"anywhere","center_entry":"any","center_exit_on":[1,6],"center_exit":"diagonal","land_on_partner":"never","help_partner":"when_stuck","corner_hopping":false,"three_sixes":"send_back"},"playing":[0,1,2],"colors":["red","Sky Blue","green","yellow"],"names":["Vov\u00f3","","",""],"bots":[null,"greedy",null,null],"own_die":false}]
');
INSERT INTO "games" VALUES(2,'03e87881 2:setup [1767225600,{"board":{"name":"standard","seats":4,"step":14,"first_corner":5,"turn_off":54,"marbles":4,"clockwise":true},"rules":{"shortcut":false,"partners":false,"enter_on":[1,6],"roll_again_on":[6],"roll_again_when_stuck":false,"pass_own":"anywhere","center_entry":"any","center_exit_on":[1,6],"center_exit":"diagonal","land_on_partner":"never","help_partner":"when_stuck","corner_hopping":false,"three_sixes":"none"},"playing":[0,1,2,3],"colors":["red","blue","green","yellow"],"names":["","","",""],"bots":[null,null,null,null],"own_die":true}]
');
INSERT INTO "games" VALUES(3,'a4e2555f 3:setup [1767225600,{"board":{"name":"standard","seats":4,"step":14,"first_corner":5,"turn_off":54,"marbles":4,"clockwise":true},"rules":{"shortcut":false,"partners":false,"enter_on":[1,6],"roll_again_on":[6],"roll_again_when_stuck":false,"pass_own":"anywhere","center_entry":"any","center_exit_on":[1,6],"center_exit":"diagonal","land_on_partner":"never","help_partner":"when_stuck","corner_hopping":false,"three_sixes":"none"},"playing":[0,1,2,3],"colors":["red","blue","green","yellow"],"names":["","","",""],"bots":[null,null,null,null],"own_die":true}]
');
CREATE TABLE settings (id INTEGER PRIMARY KEY, line TEXT NOT NULL);
INSERT INTO "settings" VALUES(1,'c2d06958 settings {"mute":{"chosen":true,"config":false}}
');
COMMIT;
PRAGMA journal_mode = WAL;
